// Loaded with `node --import`, so that the product holds no hook. It reports each journal event on stderr, and at a
// chosen point holds the process still until the harness has done its harm.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

/** Calls that change the disk. A file that is written atomically makes several. */
const WRITES = ['writeSync', 'fsyncSync', 'renameSync', 'mkdirSync', 'rmSync', 'unlinkSync', 'copyFileSync'];
const BACKGROUND_WRITES = ['mkdir', 'rmdir'];

const points = JSON.parse(process.env.CRASH_POINTS ?? '[]');
const { appendFileSync, closeSync, readSync, writeSync } = fs;
const tell = (note) => writeSync(2, `\n@crash ${JSON.stringify(note)}\n`);

let chosen;
let writes = 0;
let writesLeft = 0;
let appending;

function hold() {
  tell({ strike: chosen.name, held: true });
  for (;;) {
    try {
      return readSync(0, Buffer.alloc(1));
    } catch (error) {
      // Once anything has touched process.stdin, a read no longer waits.
      if (error.code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

function reach(side, event) {
  if (chosen) return;
  chosen = points.find((point) => point.side === side && point.event === event);
  if (!chosen) return;
  // The harness keeps the clock: a timer in here could not interrupt synchronous work.
  if (chosen.ms !== undefined) tell({ strike: chosen.name, ms: chosen.ms });
  else if (chosen.writes) writesLeft = chosen.writes;
  else hold();
}

/** The same in every run, whatever order concurrent calls take. */
function nameOf(data) {
  try {
    const { hash, type, step, iteration, call, index, wave, batchId, message } = JSON.parse(data);
    const parts = [type, ...(call ? [call, index] : [step, iteration]), wave, batchId, message];
    return hash && parts.filter((part) => part !== undefined).join(' ');
  } catch {
    return undefined;
  }
}

fs.appendFileSync = (fd, data, ...rest) => {
  const event = nameOf(data);
  if (event) reach('before', event);
  appendFileSync(fd, data, ...rest);
  if (event) appending = { fd, event };
};

fs.closeSync = (fd) => {
  closeSync(fd);
  if (appending?.fd !== fd) return;
  const { event } = appending;
  appending = undefined;
  tell({ event, writes, at: performance.now() });
  reach('after', event);
};

for (const name of [...WRITES, ...BACKGROUND_WRITES]) {
  const real = fs[name];
  fs[name] = (...args) => {
    // Descriptors 1 and 2 are the display.
    if (args[0] !== 1 && args[0] !== 2) {
      writes += 1;
      if (--writesLeft === 0) hold();
    }
    return real(...args);
  };
}
syncBuiltinESMExports();

process.on('exit', () => tell({ event: null, writes, at: performance.now() }));
reach('after', null);
