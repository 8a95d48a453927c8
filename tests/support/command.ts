// Two ways to run the built command. Most of a short command's time goes on loading and compiling it, so the default
// tier keeps processes that have done that. `npm run test:all` gives every command a new one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { packagePath } from '../../runtime/package.ts';
import { afterFile } from './cleanup.ts';

const ENTRY = packagePath('dist', 'stagecraft.js');
const END = '@end-of-command ';
const ENDING = new RegExp(`${END}(\\d+)\n$`);

/** The flags that vitest.config.ts gives the workers to spare them garbage collection. */
export const HEAP_FLAGS = process.execArgv.filter((flag) => /-space-size=/.test(flag));

function listen(child) {
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return output;
}

export function inNewProcess(args, cwd, env) {
  const child = spawn(process.execPath, [...HEAP_FLAGS, ENTRY, ...args], {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = listen(child);
  return { child, done: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

const idle = [];

function startResident(env) {
  const script = packagePath('tests/support/resident.mjs');
  const child = spawn(process.execPath, [...HEAP_FLAGS, script, ENTRY, END], {
    env,
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
  });
  const resident = { child, output: listen(child) };
  child.once('exit', () => idle.includes(resident) && idle.splice(idle.indexOf(resident), 1));
  return resident;
}

export function inResident(args, cwd, env) {
  const resident = idle.pop() ?? startResident(env);
  const { child, output } = resident;
  afterFile(() => idle.includes(resident) || child.kill('SIGKILL'));
  return new Promise((resolve) => {
    const finish = (code) => {
      for (const stream of [child.stdout, child.stderr]) stream.off('data', onData);
      // A command may also end its process, with `process.exit` or an uncaught error.
      child.off('close', finish);
      resolve({ code, stdout: output.stdout.replace(ENDING, ''), stderr: output.stderr.replace(ENDING, '') });
      Object.assign(output, { stdout: '', stderr: '' });
    };
    const onData = () => {
      const code = ENDING.test(output.stderr) && ENDING.exec(output.stdout)?.[1];
      if (!code) return;
      finish(Number(code));
      idle.push(resident);
    };
    for (const stream of [child.stdout, child.stderr]) stream.on('data', onData);
    child.once('close', finish).send({ args, cwd, env });
  });
}
