// Commands for a person to paste.

/** One word, safe in this machine's shell. */
export function quote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Applies a patch in `folder`. Git reads the patch's path from there. */
export const applyCommand = (folder: string, patch: string): string =>
  ['git', ...(folder === '.' ? [] : ['-C', folder]), 'apply', patch].map(quote).join(' ');
