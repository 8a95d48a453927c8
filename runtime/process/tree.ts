import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 2_000;

/** The live processes of a group, and all that descend from them or from `known`. Empty where there is no `ps`. */
function treeOf(group: number, known: readonly number[]): number[] {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,pgid=,stat='], { encoding: 'utf8' });
  const rows = [...(stdout ?? '').matchAll(/(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]/g)].map((row) => row.map(Number));
  const found = new Set<number>();
  for (const [, pid = 0, , pgid] of rows) if (pgid === group || known.includes(pid)) found.add(pid);
  for (const parent of found) for (const [, pid = 0, ppid] of rows) if (ppid === parent) found.add(pid);
  return [...found];
}

/** Tells whether there was anything to signal. */
function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/** Ends the process group that `leader` began, with descendants that left the group: politely, then by force. */
export async function endTree(leader: number): Promise<void> {
  if (process.platform === 'win32') return void spawnSync('taskkill', ['/pid', String(leader), '/t', '/f']);
  let tree = treeOf(leader, []);
  const canList = tree.length > 0;
  const isAlive = () => (canList ? tree.length > 0 : signal(-leader, 0));
  for (const name of ['SIGTERM', 'SIGKILL'] as const) {
    if (!isAlive()) return;
    for (const pid of [-leader, ...tree]) signal(pid, name);
    for (const until = Date.now() + GRACE_MS; isAlive() && Date.now() < until; tree = treeOf(leader, tree)) {
      await sleep(40);
    }
  }
}
