import type { Command } from 'commander';

export function addPromptCommands(_program: Command): void {}
