// The whole scenario as forms: a section for each of its larger keys.

import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { problemText } from '../../scenario/check.js';
import type { Definition } from '../../scenario/includes.js';
import { idsIn, itemsIn, type Mapping, type Path, type Problem, valueAt, withValue } from '../../scenario/mapping.js';
import { policyPaths } from '../../scenario/owners.js';
import type { Reading } from '../../scenario/read.js';
import { rewritten, swapped, withEdits } from '../../scenario/rewrite.js';
import { shapeOf } from '../../scenario/shape.js';
import { SHEET_ENDING } from '../../scenario/sheets/index.js';
import type { Remark } from '../../scenario/source.js';
import { inPlay } from '../../scenario/used.js';
import { fold } from '../../spelling.js';
import type { Choices } from '../choices.js';
import { baseName } from '../reading.js';
import type { Session } from '../session.js';
import { textOf, type Work, withFile } from '../work.js';
import { FileList, Unused } from './files.js';
import { type Form, FormContext, type Part, problemsUnder, useForm } from './form.js';
import { speltOut } from './printed.js';
import { Contents, isPlain, Keys, Value } from './value.js';
import { keyLabel } from './wording.js';

/** These are always unfolded, in this order. The rest follow. */
const FIRST = ['sides', 'encounters', 'catalogue', 'vehicles', 'characters', 'weapons', 'abilities'];
/** A scenario that has one of these is of another kind, so they are folded until it does. */
const KINDS = ['encounters', 'catalogue'];
const HEADING = ['name', 'description'];
const FILES = ['ruleset', 'include', 'shelf'];

interface Props {
  session: Session;
  work: Work;
  /** The latest text that could be read. */
  reading: Reading;
  choices: Choices;
  errors: readonly Remark[];
  /** The text has been broken since. */
  isStale: boolean;
}

export function Forms({ session, work, reading, choices, errors, isStale }: Props): JSX.Element {
  const [help, setHelp] = useState('');
  const used = useRef<unknown>(undefined);
  const form = useMemo((): Form => {
    const { ruleset, scenario, definitions } = reading;
    // On the shelf, an ability stays only if something has it.
    if (scenario) used.current = inPlay({ ...scenario, shelf: idsIn(scenario.abilities) });
    const data = withWholeEntries(reading.data);
    const definitionAt = (path: Path): Definition | undefined =>
      path.length === 2 ? definitions.get(`${path[0]}.${fold(String(path[1]))}`) : undefined;
    const originOf = (path: Path): string | undefined => {
      const file = definitionAt(path)?.source.file;
      return file === work.main ? undefined : file;
    };
    const problems = errors.flatMap(problemIn);
    const write = (change: (text: string) => string, from?: string): void =>
      session.edit((now) => {
        const [before, after] = [textOf(now), change(textOf(now))];
        const sheet = reading.files
          .map(baseName)
          .find((name) => SHEET_ENDING.test(name) && before.includes(name) && !after.includes(name));
        if (sheet) session.say(`The rows of ${sheet} are now in the scenario's own text, where they can be changed.`);
        return withFile(now, now.main, after);
      }, from);
    return {
      ruleset,
      data,
      choices,
      problems,
      originOf,
      hiddenAt: (path) => definitionAt(path)?.hides?.source.file,
      isUnused: (path) => Boolean(scenario && definitionAt(path)) && !valueAt(used.current, path),
      isSpare: (path) =>
        originOf(path) !== undefined &&
        !valueAt(used.current, path) &&
        !problems.some((each) => each.path[1] === path[1]),
      set: (path, value, isTyping) =>
        write(
          (text) => rewritten(speltOut(text, path.slice(0, -1), data, ruleset), path, value, data),
          isTyping ? path.join('.') : undefined,
        ),
      setAll: (set) => write((text) => withEdits(text, set, data)),
      swap: (path) => write((text) => swapped(text, path, data)),
    };
  }, [reading, errors]);

  const explain = ({ target }: Event): void =>
    setHelp((target as Element).closest<HTMLElement>('[data-help]')?.dataset.help ?? '');
  // Made only when the text changes, and not as the odds or the help do.
  const sections = useMemo(() => <Sections session={session} work={work} reading={reading} />, [form]);
  return (
    <FormContext.Provider value={form}>
      {isStale && (
        <p class="notice">The forms are waiting for a mistake in the YAML to be put right. Undo takes it back.</p>
      )}
      <div class="sections" inert={isStale} onFocusIn={explain} onPointerMove={explain}>
        {sections}
      </div>
      <p class="help note" id="form-help">
        {help || 'Change anything, and the odds follow. Point at a box to see what it means.'}
      </p>
    </FormContext.Provider>
  );
}

function Sections({ session, work, reading }: Pick<Props, 'session' | 'work' | 'reading'>): JSX.Element {
  const { data, ruleset } = useForm();
  const shape = shapeOf(ruleset);
  const { properties = {} } = shape;
  const large = Object.keys(properties).filter((key) => !isPlain(properties[key]) && !FILES.includes(key));
  const isFirst = (key: string): boolean => FIRST.includes(key) && (!KINDS.includes(key) || data[key] !== undefined);
  const first = FIRST.filter(
    (key) => large.includes(key) && isFirst(key) && (key !== 'characters' || ruleset.game.character),
  );
  const rest = large.filter((key) => !isFirst(key) && Object.keys(properties[key].properties ?? { key }).length > 0);
  const partOf = (key: string): Part => ({
    path: [key],
    shape: properties[key],
    label: keyLabel(key, properties[key]),
    isFixed: shape.required?.includes(key),
  });
  const small = Object.keys(properties).filter((key) => ![...large, ...HEADING, ...FILES].includes(key));
  return (
    <>
      <Unused session={session} work={work} reading={reading} />
      <div class="keys heading">
        {HEADING.map((key) => (
          <Value key={key} {...partOf(key)} />
        ))}
      </div>
      {first.map((key) => (
        <section key={key} class="holder" tabIndex={-1} data-path={key}>
          <h2 data-help={properties[key].description}>{partOf(key).label}</h2>
          <Contents {...partOf(key)} />
        </section>
      ))}
      <div class="cards rest">
        {rest.map((key) => (
          <Folded key={key} title={partOf(key).label} keys={[key]} note={properties[key].description}>
            <Contents {...partOf(key)} />
          </Folded>
        ))}
        <Folded title="Fights" keys={small} note="How many, on which dice, and for how long.">
          <Keys path={[]} shape={shape} label="Fights" elsewhere={[...large, ...HEADING, ...FILES]} />
        </Folded>
        <Folded title="Files" keys={FILES} note="Ready-made stat blocks, spreadsheets and includes.">
          <FileList session={session} work={work} />
        </Folded>
      </div>
    </>
  );
}

interface FoldedProps {
  title: string;
  note?: string;
  keys: readonly string[];
  children: ComponentChildren;
}

function Folded({ title, note, keys, children }: FoldedProps): JSX.Element {
  const form = useForm();
  const [wanted, setWanted] = useState(false);
  const isWrong = keys.some((key) => problemsUnder(form, [key]).length > 0);
  return (
    <details
      class="card"
      data-path={keys[0]}
      open={wanted || isWrong}
      onToggle={({ currentTarget }) => setWanted(currentTarget.open)}
    >
      <summary>
        <b>{title}</b>
        {isWrong ? <span class="problem">needs correcting</span> : <span class="note">{note}</span>}
      </summary>
      {(wanted || isWrong) && (
        <fieldset class="holder" tabIndex={-1} aria-label={title}>
          {children}
        </fieldset>
      )}
    </details>
  );
}

/** Beside its box, a problem need not say where it is. */
function problemIn({ path, message }: Remark): Problem[] {
  if (!path) return [];
  const [own, parent] = [false, true].map((atKey) => problemText({ path, atKey, message: '' }));
  const atKey = !message.startsWith(own);
  return [
    { path, atKey, message: message.slice(!atKey ? own.length : message.startsWith(parent) ? parent.length : 0) },
  ];
}

/** An entry of a priority list may be an action's name alone. */
function withWholeEntries(data: Mapping): Mapping {
  const lists = policyPaths(data).map((path) => [...path, 'priority']);
  return lists.reduce((so, path) => {
    const entries = itemsIn(valueAt(so, path)).map((entry) => (typeof entry === 'string' ? { do: entry } : entry));
    return entries.length > 0 ? (withValue(so, path, entries) as Mapping) : so;
  }, data);
}
