// Runs the built command again and again in one process. See command.ts.
import { pathToFileURL } from 'node:url';

const [entry, END] = process.argv.slice(2);
let count = 0;

for (const stream of [process.stdout, process.stderr]) stream.setMaxListeners(0);
process.on('message', async ({ args, cwd, env }) => {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv = [process.execPath, entry, ...args];

  // A command is over when its own process would have ended, so one that leaves something open still hangs its test.
  process.channel.unref();
  // The query makes the entry run again. The chunks that it imports stay loaded.
  await import(`${pathToFileURL(entry)}?${++count}`);
  process.once('beforeExit', () => {
    process.channel.ref();
    for (const stream of [process.stdout, process.stderr]) stream.write(`${END}${process.exitCode ?? 0}\n`);
    process.exitCode = undefined;
  });
});
process.on('disconnect', () => process.exit());
