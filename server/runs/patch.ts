import { parsePatch } from 'diff';

/** A page stays quick, and the download has the rest. */
const MAX_LINES = 2000;

/** A stored git patch, file by file. A binary file has no lines. */
export function filesInPatch(patch: string) {
  return patch.split(/(?<=^|\n)(?=diff --git )/).flatMap((section) => {
    const [text = '', binary] = section.split('\nGIT binary patch\n');
    return parsePatch(text).flatMap(({ oldFileName, newFileName, isCreate, isDelete, hunks }) => {
      const name = isDelete ? oldFileName : newFileName;
      if (!name) return [];
      const lines = hunks.flatMap((hunk) => [`@@ line ${hunk.newStart}`, ...hunk.lines]);
      return {
        path: name.replace(/^[ab]\//, ''),
        status: isCreate ? ('added' as const) : isDelete ? ('deleted' as const) : ('changed' as const),
        isBinary: binary !== undefined,
        added: lines.filter((line) => line.startsWith('+')).length,
        removed: lines.filter((line) => line.startsWith('-')).length,
        lines: lines.slice(0, MAX_LINES),
        omitted: Math.max(0, lines.length - MAX_LINES),
      };
    });
  });
}
