// A page as HTML. Preact escapes all text, and everything but the charts reads without JavaScript.

import type { JSX } from 'preact';
import type { StoryEvent } from '../engine/story.js';
import { capitalised } from '../words.js';
import type { Block, Page, Table } from './page.js';

export function Report({ page }: { page: Page }): JSX.Element {
  return (
    <main>
      <header>
        <p class="subtitle">{page.subtitle}</p>
        <h1>{page.title}</h1>
        {page.description && <p>{page.description}</p>}
        {page.notice && <p class="notice">{page.notice}</p>}
        <p class="verdict">{page.verdict}</p>
      </header>
      {page.sections.map(({ title, blocks }) => (
        <section key={title}>
          <h2>{title}</h2>
          <div class="blocks">
            {blocks.map((block, index) => (
              <Figure key={index} block={block} />
            ))}
          </div>
        </section>
      ))}
      <footer>
        Made with chaselab. Rules: <a href={page.source.url}>{page.source.credit}</a>.
      </footer>
    </main>
  );
}

function Figure({ block }: { block: Block }): JSX.Element {
  return (
    <figure class={`${block.type}${block.half ? ' half' : ''}`}>
      {block.title && (
        <figcaption>
          <h3>{block.title}</h3>
          {block.note && <p class="note">{block.note}</p>}
        </figcaption>
      )}
      <Content block={block} />
    </figure>
  );
}

function Content({ block }: { block: Block }): JSX.Element {
  switch (block.type) {
    case 'text':
      return <p>{block.text}</p>;
    case 'list':
      return (
        <ul>
          {block.items.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ul>
      );
    case 'code':
      return block.folded ? (
        <details>
          <summary>Show it</summary>
          <pre>{block.text}</pre>
        </details>
      ) : (
        <pre>{block.text}</pre>
      );
    case 'table':
      return <Grid table={block.table} />;
    case 'chart':
      return (
        <>
          <div class="plot" />
          <details class="numbers" open={block.brief}>
            <summary>The numbers</summary>
            <Grid table={block.table} />
          </details>
        </>
      );
    case 'story':
      return <Rounds events={block.events} word={capitalised(block.roundWord)} open={block.brief} />;
  }
}

function Grid({ table: { columns, rows, wordColumns = 1 } }: { table: Table }): JSX.Element {
  const kind = (column: number): string | undefined => (column < wordColumns ? 'words' : undefined);
  return (
    <div class="scroller">
      <table>
        <thead>
          <tr>
            {columns.map((title, column) => (
              <th key={column} class={kind(column)}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={kind(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Rounds({ events, word, open }: { events: StoryEvent[]; word: string; open?: boolean }): JSX.Element {
  const rounds = [...new Set(events.map(({ round }) => round))];
  return (
    <details open={open}>
      <summary>Read it</summary>
      <dl class="rounds">
        {rounds.map((round) => (
          <div key={round}>
            <dt>{`${word} ${round}`}</dt>
            {events
              .filter((event) => event.round === round)
              .map((event, index) => (
                <dd key={index} class={`event-${event.type}`}>
                  {event.text}
                </dd>
              ))}
          </div>
        ))}
      </dl>
    </details>
  );
}
