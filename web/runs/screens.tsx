import { Select } from '../ui/index.ts';
import { useAddress } from './address.ts';
import { differenceUrl, type Snapshot } from './api.ts';
import { capitalised, optionsOf, Picture, Quiet, Switch } from './parts.tsx';

type Size = { width: number; height: number };

interface ScreenProps extends Size {
  runId: string;
  name: string;
  sides: readonly { label: string; path: string | null | undefined }[];
  /** Adds a picture of the pixels that differ between the first side and the second. */
  difference: 'beside' | 'alone' | null;
}

/** One screenful of a page, as each snapshot has it. */
export function Screen({ runId, name, sides, difference, ...size }: ScreenProps) {
  const [before, after] = sides.map(({ path }) => path);
  const pair = difference && before && after ? differenceUrl(runId, before, after) : undefined;
  const shown = pair && difference === 'alone' ? [] : sides;
  const caption = (text: string) => <figcaption className="mb-1.5 text-muted text-sm">{`${text}, ${name}`}</figcaption>;
  return (
    <div className={`grid gap-3 lg:gap-4 ${difference === 'beside' ? 'grid-cols-3' : 'auto-cols-fr grid-flow-col'}`}>
      {shown.map(({ label, path }) => (
        <figure key={label} className="min-w-0">
          {caption(label)}
          {path ? (
            <Picture runId={runId} path={path} alt={`${label}, ${name}`} {...size} />
          ) : (
            <p className="border-t pt-2 text-muted text-sm">The page ends before this.</p>
          )}
        </figure>
      ))}
      {pair && (
        <figure className="min-w-0">
          {caption(difference === 'alone' ? 'Changed pixels in red' : 'Changes')}
          <img
            src={pair}
            alt={`The pixels that changed, ${name}`}
            loading="lazy"
            className="w-full rounded-md border bg-sunken"
            {...size}
          />
        </figure>
      )}
    </div>
  );
}

interface ScreensProps {
  runId: string;
  snapshots: readonly Snapshot[];
  /** What is compared until the address says otherwise. Without it, the last two. */
  usual?: { before: Snapshot; after: Snapshot } | undefined;
}

export function Screens({ runId, snapshots, usual }: ScreensProps) {
  const { get, set } = useAddress();
  const seen = snapshots.filter(({ captures }) => captures.some(({ tiles }) => tiles.length > 0));
  const named = (side: 'before' | 'after') => seen.find(({ label }) => label === (get(side) ?? usual?.[side].label));
  const after = named('after') ?? seen.at(-1);
  const others = seen.filter((snapshot) => snapshot !== after);
  const before = others.find((snapshot) => snapshot === named('before')) ?? others.at(-1);
  const capture = after?.captures.find(({ viewport }) => viewport === get('viewport')) ?? after?.captures[0];
  if (!after || !capture)
    return <Quiet>There are no screenshots yet. Each build gets its own once it has been measured.</Quiet>;

  const { viewport, width, height } = capture;
  const isNarrow = width < height;
  const sides = [...(before ? [before] : []), after].map(({ label, captures }) => ({
    label,
    tiles: captures.find((each) => each.viewport === viewport)?.tiles ?? [],
  }));
  const view = get('view') ?? 'sides';
  const picker = (name: string, from: readonly Snapshot[], value: string) => (
    <Select
      label={capitalised(name)}
      value={value}
      onChange={(event) => set({ [name]: event.target.value })}
      className="w-40 max-sm:grow sm:w-44"
    >
      {optionsOf(from.map(({ label }) => [label, label]))}
    </Select>
  );
  const screens = Array.from({ length: Math.max(...sides.map(({ tiles }) => tiles.length)) }, (_, index) => index);
  return (
    <>
      <div className="flex flex-wrap gap-4">
        {before && picker('before', others, before.label)}
        {before && picker('after', seen, after.label)}
        <Switch
          label="Viewport"
          choices={after.captures.map((each) => [each.viewport, capitalised(each.viewport)])}
          value={viewport}
          onChange={(value) => set({ viewport: value })}
        />
        {before && (
          <Switch
            label="View"
            choices={[
              ['sides', 'Side by side'],
              ['difference', 'Difference'],
            ]}
            value={view}
            onChange={(value) => set({ view: value })}
          />
        )}
      </div>
      <div
        className={`grid gap-x-10 gap-y-6 ${!isNarrow ? 'grid-cols-1' : before ? 'grid-cols-1 lg:grid-cols-2' : 'grid-cols-2 lg:grid-cols-4'}`}
      >
        {screens.map((index) => (
          <Screen
            key={index}
            {...{ runId, width, height }}
            name={`screen ${index + 1}`}
            sides={sides.map(({ label, tiles }) => ({ label, path: tiles[index] }))}
            difference={view !== 'difference' || !before ? null : isNarrow ? 'beside' : 'alone'}
          />
        ))}
      </div>
    </>
  );
}
