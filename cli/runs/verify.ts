import colors from 'picocolors';
import { verifyRun } from '../../graphs/verify.ts';
import { EXIT } from '../../runtime/errors.ts';
import { bullets } from '../../runtime/text.ts';
import type { CommonFlags } from '../options.ts';
import { plain, print, printJson } from '../terminal.ts';

export function verify(runId: string, flags: CommonFlags): void {
  const { ok, problems } = verifyRun(runId, flags);
  process.exitCode = ok ? EXIT.ok : EXIT.notGoodEnough;
  if (flags.json) printJson({ runId, ok, problems });
  else if (ok) print(`${colors.green('Verified.')} The journal of ${runId} is whole, and every file matches its hash.`);
  else print(`${colors.red('Not verified.')} In run ${runId}:\n${plain(bullets(problems))}`);
}
