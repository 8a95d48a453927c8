import { homedir } from 'node:os';
import fs from 'fs-extra';

const ADDRESS = /^(?:https?|file):\/\//i;
const LOCAL = /^(?:localhost|127\.0\.0\.1)(?::\d+)?(?:\/|$)/i;
const DOMAIN =
  /^(?:[a-z\d-]+\.)+(?:com|org|net|io|dev|app|co|ai|uk|de|fr|nl|eu|us|ca|au|edu|gov|shop|site|xyz|me|test|example)(?::\d+)?(?:\/|$)/i;
/** A path by its shape alone, unlike "UI/UX". */
const PATH =
  /^(?:\.{1,2}|~|apps|packages|src|sites?|public|web|www|dist|frontend|client)\/|^\/[\w.-]+\/.|\w\/$|\.html?$/i;
const OTHER_FILE = /\.(?!html?$)[a-z]{1,6}$/i;
/** Before a place, these make it a model or a material, and not the thing to work on. */
const AS_EXAMPLE =
  /\b(?:like|inspired by|similar to|style of|resembl\w+|such as|against|than|link(?:s|ing)? to|using|match(?:es|ing)?)\s+$/i;
const WORD = /`([^`\n]+)`|"([^"\n]+)"|“([^”\n]+)”|[^\s"`(<]+/g;

/** What stands in the words for each place, so that "./blog" is never read as a word. */
export const A_PLACE = 'that-place';

function placeOf(word: string, isNamed: boolean): string | undefined {
  if (ADDRESS.test(word)) return word;
  if (LOCAL.test(word)) return `http://${word}`;
  const exists = fs.existsSync(word);
  if (DOMAIN.test(word) && !exists) return `https://${word}`;
  if (OTHER_FILE.test(word) && !(exists && fs.statSync(word).isDirectory())) return undefined;
  const isPath =
    (PATH.test(word) && (exists || !word.includes(' '))) || (exists && (isNamed || /\w\/|^\.$/.test(word)));
  return isPath ? word.replace(/^~(?=\/)/, homedir()) : undefined;
}

/** The paths and addresses that a request is about, and its words without them or anything that it quotes. */
export function placesIn(request: string): { places: string[]; words: string } {
  const places: string[] = [];
  const words = request.replace(WORD, (whole: string, ...rest: unknown[]) => {
    const quoted = rest.slice(0, 3).find(Boolean) as string | undefined;
    const at = rest[3] as number;
    const [, word = '', tail = ''] = /^'?(.+?)((?:'s|[.,;:!?)>'])*)$/s.exec(quoted ?? whole) ?? [];
    const isNamed = quoted !== undefined || /^\s+(?:folder|directory)\b/.test(request.slice(at + whole.length));
    const place = placeOf(word, isNamed);
    // Quoted words are mostly the page's own, as in a button that says "Review order".
    if (!place)
      return quoted === undefined || whole === request.trim() || /design\.md/i.test(whole)
        ? (quoted ?? whole)
        : 'quoted';
    if (!AS_EXAMPLE.test(request.slice(Math.max(0, at - 30), at))) places.push(place);
    return A_PLACE + tail;
  });
  return { places: [...new Set(places)], words };
}
