// Stands in for an agent CLI: node stand-in-agent.mjs PLAN.json [the preset's arguments].
// PLAN is a list with one entry for each start. What the program was given is appended to PLAN.json.log.
import { spawn } from 'node:child_process';
import fs from 'node:fs';

const [planFile, ...args] = process.argv.slice(2);
const log = `${planFile}.log`;
const starts = fs.existsSync(log) ? fs.readFileSync(log, 'utf8').split('\n').length - 1 : 0;
const { files = {}, print = [], complain, exit = 0, helper, hang } = JSON.parse(fs.readFileSync(planFile))[starts];

const idle = ['-e', 'setInterval(() => {}, 1000)'];
const child = helper && spawn(process.execPath, idle, { stdio: 'ignore', detached: helper === 'detached' });
const seen = {
  args,
  input: fs.readFileSync(0, 'utf8'),
  env: process.env,
  cwd: process.cwd(),
  files: fs.readdirSync('.', { recursive: true }).sort(),
  pids: [process.pid, child?.pid],
};
fs.appendFileSync(log, `${JSON.stringify(seen)}\n`);

for (const [name, value] of Object.entries(files)) {
  fs.writeFileSync(name, typeof value === 'string' ? value : JSON.stringify(value));
}
for (const line of print) fs.writeSync(1, `${typeof line === 'string' ? line : JSON.stringify(line)}\n`);
if (complain) fs.writeSync(2, complain);
if (hang) setInterval(() => {}, 1000);
else process.exit(exit);
