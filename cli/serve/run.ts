import { once } from 'node:events';
import { dollars } from '../../runtime/models/spend.ts';
import { print, printJson, shortPath } from '../../runtime/terminal.ts';
import { PortInUseError, type ServeOptions, startServer } from '../../server/serve.ts';
import type { CommonFlags } from '../options.ts';
import { supervise } from '../supervise.ts';

const USUAL_PORT = 4747;

export function serve(flags: CommonFlags & Omit<ServeOptions, 'port'> & { port?: number }): Promise<void> {
  return supervise(flags, async ({ signal }) => {
    const { url, port, workspace, close } = await startServer({ ...flags, port: flags.port ?? USUAL_PORT }).catch(
      (error) => {
        if (flags.port !== undefined || !(error instanceof PortInUseError)) throw error;
        return startServer({ ...flags, port: 0 });
      },
    );
    const { out, live } = workspace;
    const spending = live
      ? `Model calls are paid for, up to ${dollars(workspace.settings().dailyUsd)} a day.`
      : 'Nothing is paid for; --live allows model calls.';
    if (flags.json) printJson({ url, port, out, live });
    else print(`The workspace is at ${url}\nIt keeps its work in ${shortPath(out)}. ${spending}\nCtrl-C stops it.`);
    if (signal && !signal.aborted) await once(signal, 'abort');
    await close();
  });
}
