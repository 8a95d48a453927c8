import colors from 'picocolors';
import { auditRun, signRun } from '../../graphs/verify.ts';
import { EXIT } from '../../runtime/errors.ts';
import { commandLine, plain, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { bullets } from '../../runtime/text.ts';
import { loadWorkflow } from '../../runtime/workflow/load.ts';
import type { CommonFlags } from '../options.ts';

const CAVEATS: Record<string, string> = {
  none: 'The run is not signed. It agrees with itself, which does not prove who made it.',
  unchecked: 'The run is signed, and its signature was not checked. Add --key with the public key.',
};

export async function verify(run: string, flags: CommonFlags & { key?: string; workflow?: string }) {
  const workflow = flags.workflow === undefined ? undefined : (await loadWorkflow(flags.workflow)).workflow;
  const result = auditRun(run, { ...flags, workflow });
  const { runId, ok, problems, checked, signature } = result;
  process.exitCode = ok ? EXIT.ok : EXIT.notGoodEnough;
  if (flags.json) return printJson(result);
  if (!ok) return print(`${colors.red('Not verified.')} In run ${plain(`${runId}:\n${bullets(problems)}`)}`);
  print(
    `${colors.green('Verified.')} In run ${plain(runId)}, these were worked out again and hold:\n${bullets(checked)}`,
  );
  if (CAVEATS[signature]) print(CAVEATS[signature]);
}

export function sign(run: string, flags: CommonFlags & { key: string }) {
  const signed = signRun(run, flags);
  if (flags.json) return printJson(signed);
  print(`${colors.green('Signed.')} Key ${signed.keyId.slice(0, 16)} vouches for run ${plain(signed.runId)}.\n`);
  print(`  Attestation  ${shortPath(signed.attestation)}`);
  print(`  Verify       ${commandLine(['verify', run, '--key', 'PUBLIC.pem'], flags.out)}`);
}
