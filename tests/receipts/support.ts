import { join } from 'node:path';
import fs from 'fs-extra';
import { hashFile } from '../../runtime/files.ts';
import { canonical, hashValue } from '../../runtime/hash.ts';
import { packagePath } from '../../runtime/package.ts';
import { tempDir } from '../support/workspace.ts';

/** A copy of the stored run, unpacked somewhere that is no output folder. */
export function unpacked() {
  const dir = join(tempDir(), 'from the archive');
  fs.copySync(packagePath('tests/data/studio-v1/runs/ferry'), dir);
  return dir;
}

/** Edits a run as a careful forger would: afterwards every hash, and the whole chain, is right again. */
export function rewrite(dir, edit) {
  const events = fs.readFileSync(join(dir, 'events.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
  const text = (path, change) => fs.writeFileSync(join(dir, path), change(fs.readFileSync(join(dir, path), 'utf8')));
  const json = (path, change) =>
    text(path, (old) => {
      const value = JSON.parse(old);
      change(value);
      return JSON.stringify(value);
    });
  const receipt = (step, iteration?) =>
    events.find((event) => event.type === 'completed' && event.step === step && event.iteration === iteration);
  const intent = (step, iteration?) =>
    events.find((event) => event.type === 'call-intent' && event.step === step && event.iteration === iteration);
  edit({ events, text, json, receipt, intent, part: (step, n) => receipt(step, n).update.iterations[n] });

  let prev = '0'.repeat(64);
  const lines = events.map(({ hash: _, ...event }, index) => {
    if (event.type === 'completed' && event.step === 'accept')
      json('finish/acceptance.json', (file) => Object.assign(file, { journalHead: prev }));
    for (const artifact of event.artifacts ?? []) artifact.sha256 = hashFile(join(dir, artifact.path));
    const signed = { ...event, seq: index + 1, prev };
    prev = hashValue(signed);
    return `${canonical({ ...signed, hash: prev })}\n`;
  });
  fs.writeFileSync(join(dir, 'events.jsonl'), lines.join(''));
  return dir;
}
