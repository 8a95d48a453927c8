import { createHash } from 'node:crypto';
import { deflateSync } from 'node:zlib';

const BASE_85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const LINE_BYTES = 52;

const blobId = (bytes: Buffer | null): string =>
  bytes ? createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex') : '0'.repeat(40);

/** A letter that counts the bytes, then five digits for each four of them. */
function encodeLine(bytes: Buffer): string {
  const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  let line = BASE_85.charAt(9 + bytes.length);
  for (let at = 0; at < padded.length; at += 4) {
    const word = padded.readUInt32BE(at);
    for (let power = 4; power >= 0; power -= 1) line += BASE_85.charAt(Math.floor(word / 85 ** power) % 85);
  }
  return `${line}\n`;
}

function literal(bytes: Buffer | null): string {
  const packed = deflateSync(bytes ?? '');
  let lines = '';
  for (let at = 0; at < packed.length; at += LINE_BYTES) lines += encodeLine(packed.subarray(at, at + LINE_BYTES));
  return `literal ${bytes?.length ?? 0}\n${lines}\n`;
}

/** What follows a file's header in git's binary format. The second literal lets the patch be reversed. */
export const binaryHunks = (before: Buffer | null, after: Buffer | null): string =>
  `index ${blobId(before)}..${blobId(after)}\nGIT binary patch\n${literal(after)}${literal(before)}`;
