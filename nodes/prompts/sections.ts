export interface Section {
  /** A tag's name, or the kind of a bare passage. */
  name: string;
  /** `loose` is bare text between two tags. */
  kind: 'identity' | 'reference' | 'behaviour' | 'closing' | 'loose';
  text: string;
}

/** A tag that opens and closes on lines of its own. One that is mentioned inside a sentence is only a word. */
const BLOCK = /^[ \t]*<([a-z][\w-]*)>[ \t]*\n[\s\S]*?^[ \t]*<\/\1>[ \t]*$/gim;

/** The top-level parts of an assembled prompt. A tag whose name ends in "instructions" holds behaviour. */
export function sectionsOf(prompt: string): Section[] {
  const sections: Section[] = [];
  const addBare = (kind: Section['kind'], text: string) => {
    if (text.trim()) sections.push({ name: kind, kind, text: text.trim() });
  };
  let end = 0;
  for (const { 0: text, 1: name = '', index } of prompt.matchAll(BLOCK)) {
    addBare(end === 0 ? 'identity' : 'loose', prompt.slice(end, index));
    sections.push({ name, kind: /instructions$/i.test(name) ? 'behaviour' : 'reference', text });
    end = index + text.length;
  }
  // A prompt without tags is parted at its first blank line.
  if (end === 0) {
    end = prompt.includes('\n\n') ? prompt.indexOf('\n\n') : prompt.length;
    addBare('identity', prompt.slice(0, end));
  }
  addBare('closing', prompt.slice(end));
  return sections;
}
