import type { Command } from 'commander';

export function addDesignSystemCommands(_program: Command): void {}
