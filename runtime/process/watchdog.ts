// A program of its own, which stands between Stagecraft and a start command. The system closes its channel to
// Stagecraft however that process ends, even by SIGKILL, and the watchdog then ends the command's whole tree.
import spawn from 'cross-spawn';
import { endTree } from './tree.ts';

const tell = (message: { log: string } | { ended: string }) => process.connected && process.send?.(message, () => {});

const [line = '', program, ...args] = process.argv.slice(2);
const detached = process.platform !== 'win32';
// After "--" comes a program with its arguments: no shell reads them, and it gets the watchdog's own streams.
// On Windows an installed program is often a .cmd file, which Node alone refuses to start.
// A shell line's input stays open, because many dev servers quit when it closes.
const child =
  line === '--' && program
    ? spawn(program, args, { detached, stdio: 'inherit' })
    : spawn(line, [], { shell: true, detached, stdio: 'pipe' });
for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', (log) => tell({ log }));

const tellEnd = (code: number | null, signal: string | null) => tell({ ended: signal ?? `exit code ${code}` });
child.on('error', (error) => tell({ ended: error.message }));
// A command that puts its server in the background exits with 0, and has ended only when its output closes.
child.on('close', tellEnd);
// A failed one may leave a helper that holds the output open. The pause lets its last words arrive.
child.on('exit', (code, signal) => code !== 0 && setTimeout(tellEnd, 300, code, signal));

let ending: Promise<void> | undefined;
async function end(): Promise<void> {
  ending ??= child.pid ? endTree(child.pid) : undefined;
  await ending;
  process.exit();
}
for (const event of ['disconnect', 'SIGTERM', 'SIGINT', 'SIGHUP']) process.on(event, end);
if (!process.connected) void end();
