import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** Lines that arrive this close together on a terminal were pasted, and are one answer. */
const PASTE_MS = 30;

/** The person has left, with Ctrl-C, Ctrl-D or the end of piped input. */
export class Left extends Error {}

export type Dialogue = ReturnType<typeof openDialogue>;

export function openDialogue(output: NodeJS.WriteStream) {
  const { stdin } = process;
  const terminal = createInterface({ input: stdin, output, terminal: Boolean(stdin.isTTY && output.isTTY) });
  const lines: string[] = [];
  let closed = false;
  let asking = false;
  let wake = () => {};
  terminal.on('line', (line) => {
    lines.push(line);
    wake();
  });
  terminal.on('close', () => {
    closed = true;
    wake();
  });
  terminal.on('SIGINT', () => {
    // The terminal keeps Ctrl-C to itself, so a generation in progress has to be told.
    if (!asking) process.emit('SIGINT');
    terminal.close();
  });

  return {
    say: (...blocks: string[]): void => void output.write(`\n${blocks.join('\n\n')}\n`),
    async ask(prompt = '> '): Promise<string> {
      if (!closed) {
        terminal.setPrompt(prompt);
        terminal.prompt();
      }
      asking = true;
      while (lines.length === 0 && !closed) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
      asking = false;
      if (lines.length === 0) throw new Left();
      if (!stdin.isTTY) return (lines.shift() ?? '').trim();
      await sleep(PASTE_MS);
      return lines.splice(0).join(' ').trim();
    },
    close: (): void => terminal.close(),
  };
}
