// CPU time of a command and all that it starts. A browser's helpers are not always waited for, so the times that the
// system reports to a parent miss them; this reads /proc while they run.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;
const SAMPLE_MS = 25;

function statOf(pid: number): { parent: number; ticks: number } | null {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    return { parent: Number(fields[1]), ticks: Number(fields[11]) + Number(fields[12]) };
  } catch {
    return null;
  }
}

export async function cpuSeconds(command: string, args: string[]): Promise<number> {
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  const ticks = new Map([[child.pid ?? -1, 0]]);
  const strangers = new Set<number>();
  const timer = setInterval(() => {
    for (const pid of readdirSync('/proc').map(Number).filter(Boolean)) {
      const stat = strangers.has(pid) ? null : statOf(pid);
      if (stat && (ticks.has(pid) || ticks.has(stat.parent))) ticks.set(pid, stat.ticks);
      else strangers.add(pid);
    }
  }, SAMPLE_MS);
  const [code] = await once(child, 'exit').finally(() => clearInterval(timer));
  if (code !== 0) throw new Error(`${[command, ...args].join(' ')} exited with ${code}.`);
  return [...ticks.values()].reduce((sum, each) => sum + each, 0) / TICKS_PER_SECOND;
}
