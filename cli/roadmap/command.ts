import type { Command } from 'commander';

export function addRoadmapCommand(_program: Command): void {}
