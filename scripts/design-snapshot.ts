// Archives the Brain's design as its next version: npm run design:snapshot -- "what changed" [--major]
import { execFileSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { EXIT, messageOf } from '../runtime/errors.ts';
import { writeSnapshot } from '../server/admin/system-design.ts';

function gitUser(): string {
  try {
    return execFileSync('git', ['config', 'user.name'], { encoding: 'utf8' }).trim();
  } catch {
    return 'unknown';
  }
}

try {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      major: { type: 'boolean', default: false },
      type: { type: 'string', default: 'architecture' },
      author: { type: 'string' },
    },
  });
  const change = {
    summary: positionals.join(' '),
    changeType: values.type,
    author: values.author ?? gitUser(),
    major: values.major,
  };
  console.log(`Wrote ${writeSnapshot(process.cwd(), change)}.`);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = EXIT.badInput;
}
