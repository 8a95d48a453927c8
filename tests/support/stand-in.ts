import { join } from 'node:path';
import fs from 'fs-extra';
import { packagePath } from '../../runtime/package.ts';
import { tempDir } from './workspace.ts';

/** The words that start the stand-in agent with this plan, and what it saw at each start. */
export function standIn(...plan) {
  const file = join(tempDir({ 'plan.json': JSON.stringify(plan) }), 'plan.json');
  const log = () => (fs.existsSync(`${file}.log`) ? fs.readFileSync(`${file}.log`, 'utf8') : '');
  return {
    run: [process.execPath, packagePath('tests/support/stand-in-agent.mjs'), file],
    starts: () => log().split('\n').slice(0, -1).map(JSON.parse),
  };
}
