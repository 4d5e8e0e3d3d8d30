// A page as HTML. Preact escapes all text, and everything but the charts reads without JavaScript.

import { type ComponentChildren, createContext, h, type JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { StoryEvent } from '../engine/story.js';
import { Odds } from './odds.js';
import type { Block, FightPick, Page, Section, Table } from './page.js';
import { roundTitle } from './stories.js';

/** Opens a fight to be read. Only a page that is being rendered in the browser has one. */
export const Reading = createContext<((pick: FightPick) => void) | null>(null);

const anchorOf = (title: string): string => title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');

/** `children` go under the answer. */
export function Report({ page, children }: { page: Page; children?: ComponentChildren }): JSX.Element {
  return (
    <main>
      <header>
        <p class="subtitle">{page.subtitle}</p>
        <h1>{page.title}</h1>
        {page.notice && <p class="notice">{page.notice}</p>}
        <div class="answer">
          <p class="verdict">{page.verdict}</p>
          {page.outcomes && <Odds outcomes={page.outcomes} />}
          {page.remarks && page.remarks.length > 0 && <p class="remarks">{page.remarks.join(' ')}</p>}
          {children}
        </div>
        {/* It may be of any length, and must not push the answer off the first screen. */}
        {page.description && <p class="description">{page.description}</p>}
        {page.sections.length > 3 && (
          <nav aria-label="Sections">
            {page.sections.map(({ title }) => (
              <a key={title} href={`#${anchorOf(title)}`}>
                {title}
              </a>
            ))}
          </nav>
        )}
      </header>
      {page.sections.map((section) => (
        <Part key={section.title} section={section} />
      ))}
      <footer>Made with chaselab.{page.source && <Credit {...page.source} />}</footer>
    </main>
  );
}

/** The address is from a ruleset file or a saved result, so it is a link only if it leads to the web. */
function Credit({ credit, url = '' }: NonNullable<Page['source']>): JSX.Element {
  return <> Rules: {/^https?:\/\//i.test(url) ? <a href={url}>{credit}</a> : credit}.</>;
}

function Part({ section: { title, blocks, unfolded = blocks.length } }: { section: Section }): JSX.Element {
  const grid = (some: Block[]): JSX.Element => (
    <div class="blocks">
      {some.map((block, index) => (
        <Figure key={index} block={block} />
      ))}
    </div>
  );
  return (
    <section id={anchorOf(title)}>
      <h2>{title}</h2>
      {grid(blocks.slice(0, unfolded))}
      {blocks.length > unfolded && (
        <details class="more">
          <summary>{blocks.length - unfolded} more charts</summary>
          {grid(blocks.slice(unfolded))}
        </details>
      )}
    </section>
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
      return h(
        block.numbered ? 'ol' : 'ul',
        null,
        block.items.map((item, index) => <li key={index}>{item}</li>),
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
      return block.folded ? (
        <details class="numbers">
          <summary>Show it</summary>
          <Grid table={block.table} />
        </details>
      ) : (
        <Grid table={block.table} />
      );
    case 'chart':
      return <Chart block={block} />;
    case 'story':
      return (
        <details open={block.brief}>
          <summary>Read it</summary>
          <Rounds events={block.events} word={block.roundWord} />
        </details>
      );
  }
}

const hasFights = ({ trials = [] }: Table): boolean => trials.some((trial) => typeof trial === 'number');

function Chart({ block: { title, spec, table, brief, folded } }: { block: Block & { type: 'chart' } }): JSX.Element {
  const read = useContext(Reading);
  const [open, setOpen] = useState(Boolean(brief && !folded));
  const readFrom = ({ trial, about }: FightPick): void => read?.({ trial, about: `${title} · ${about}` });
  // Drawn to text, a page lists its specs elsewhere.
  const live = typeof document !== 'undefined' && {
    spec,
    onpick: ({ detail }: CustomEvent<FightPick>) => readFrom(detail),
  };
  const opensFights = read !== null && hasFights(table);
  return (
    <>
      {h('chart-plot', { class: 'plot', 'data-opens': opensFights ? '' : undefined, ...live })}
      {opensFights && <p class="invitation note">Click a bar to read such a fight.</p>}
      <details class="numbers" open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>The numbers</summary>
        {/* A live page would be slow to keep thousands of unseen cells up to date. */}
        {(open || !read) && <Grid table={table} read={read ? readFrom : undefined} />}
      </details>
    </>
  );
}

/** About what fits across a phone, in letters, and what the gap between two columns takes. */
const PHONE_LETTERS = 50;
const GAP_LETTERS = 1.5;
/** A column of words is no longer readable if it is squeezed below this. */
const PHRASE_LETTERS = 12;

/** Whether it would run off a phone's screen, even with its cells wrapped. */
function isWide({ columns, rows, wordColumns = 1, trials }: Table): boolean {
  const widths = columns.map((title, column) =>
    [title, ...rows.map((cells) => cells[column] ?? '')].reduce(
      (most, text) =>
        Math.max(
          most,
          column < wordColumns ? Math.min(text.length, PHRASE_LETTERS) : 0,
          ...text.split(' ').map(({ length }) => length),
        ),
      0,
    ),
  );
  return (
    [...widths, ...(trials ? ['Example'.length] : [])].reduce((all, width) => all + width + GAP_LETTERS, 0) >
    PHONE_LETTERS
  );
}

export function Grid({ table, read }: { table: Table; read?: (pick: FightPick) => void }): JSX.Element {
  const { columns, rows, wordColumns = 1 } = table;
  const trials = read && hasFights(table) ? table.trials : undefined;
  // The style sheet knows that the first column holds words, which saves saying so in every row.
  const kind = (column: number): string | undefined => (column > 0 && column < wordColumns ? 'words' : undefined);
  const layout = wordColumns > 2 && wordColumns === columns.length ? 'prose' : isWide(table) ? 'wide' : undefined;
  return (
    <div class="scroller">
      <table class={layout}>
        <thead>
          <tr>
            {columns.map((title, column) => (
              <th key={column} class={kind(column)}>
                {title}
              </th>
            ))}
            {trials && <th class="example">Example</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => {
            const [trial, about] = [trials?.[row], `${columns[0]}: ${cells[0]}`];
            return (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td
                    key={column}
                    class={kind(column)}
                    data-column={layout === 'wide' || (layout && column > 0) ? columns[column] : undefined}
                  >
                    {column === 0 && table.colours && <i class="swatch" style={{ background: table.colours[row] }} />}
                    {cell}
                  </td>
                ))}
                {read && trials && (
                  <td class="example">
                    {typeof trial === 'number' && (
                      <button
                        type="button"
                        class="link"
                        aria-label={`Read a fight. ${about}`}
                        onClick={() => read({ trial, about })}
                      >
                        Read
                      </button>
                    )}
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

export function Rounds({ events, word }: { events: StoryEvent[]; word: string }): JSX.Element {
  const rounds = [...new Set(events.map(({ round }) => round))];
  return (
    <dl class="rounds">
      {rounds.map((round) => (
        <div key={round}>
          <dt>{roundTitle(word, round)}</dt>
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
  );
}
