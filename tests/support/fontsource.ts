import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';

/** An archive laid out as Fontsource's are. */
export function fontsourcePackage(id) {
  const faces = ['latin', 'greek'].flatMap((subset) => [400, 700].map((weight) => `${id}-${subset}-${weight}-normal`));
  const files = {
    'package.json': JSON.stringify({ name: `@fontsource/${id}`, version: '5.1.0' }),
    'metadata.json': JSON.stringify({ weights: [400, 700], styles: ['normal'], license: { type: 'OFL-1.1' } }),
    'unicode.json': JSON.stringify({ greek: 'U+0370-03FF', latin: 'U+0000-00FF' }),
    LICENSE: 'The licence.',
    ...Object.fromEntries(faces.map((face) => [`files/${face}.woff2`, `wOF2 ${face}`])),
  };
  const entries = Object.entries(files).map(([name, data]) => ({ name: `package/${name}`, data }));
  // Without a fixed time, the checksum and the download would differ across the turn of a second.
  return gzipSync(createTar(entries, { attrs: { mtime: 0 } }));
}
