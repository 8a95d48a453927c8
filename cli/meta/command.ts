import type { Command } from 'commander';

export function addMetaCommands(_program: Command): void {}
