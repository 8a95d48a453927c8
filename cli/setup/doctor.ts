import { join } from 'node:path';
import fs from 'fs-extra';
import colors from 'picocolors';
import { findBrowser, installHint } from '../../browser/find.ts';
import { launchBrowser } from '../../browser/launch.ts';
import { promptsOf, readWorkflow } from '../../nodes/studio/prepare.ts';
import { BOUNDARIES, FOLLOWS, type OptionalRole, ROLE_NAMES } from '../../nodes/studio/workflow/boundary-table.ts';
import { chosenBackend, configOf, findConfig, loadConfig } from '../../runtime/config.ts';

import { EXIT, InputError, messageOf } from '../../runtime/errors.ts';
import { checkBackend } from '../../runtime/models/choose.ts';
import { findProgram } from '../../runtime/models/command/program.ts';
import { PROVIDERS } from '../../runtime/models/providers.ts';
import { checkRoleName } from '../../runtime/models/role-names.ts';
import { plain, print, printError, printJson, shortPath } from '../../runtime/terminal.ts';
import { plural } from '../../runtime/text.ts';
import type { RunFlags } from '../options.ts';

async function builtInRoleNames(): Promise<string[]> {
  const { otherRoles } = await import('./roles.ts');
  return [...Object.keys(BOUNDARIES), ...otherRoles().map(({ name }) => name)];
}

/** Each check tries the thing, and returns what it found or throws how to mend it. None installs or sends anything. */
function checksFor(flags: RunFlags): Record<string, () => string | Promise<string>> {
  const configFile = findConfig(flags.config);
  const config = () => loadConfig(configFile);
  return {
    async settings() {
      if (!configFile) return 'no stagecraft.yaml, so the defaults apply';
      const settings = config();
      const peers = Object.keys(settings.roles).length > 0 ? await builtInRoleNames() : [];
      for (const name of peers) checkRoleName(settings, { name, peers });
      const own = Object.keys(settings.roles).filter((name) => !peers.includes(name));
      return `${shortPath(configFile)}${own.length > 0 ? `; taken as roles of your own: ${own.join(', ')}` : ''}`;
    },
    workflow() {
      const { file, workflow } = readWorkflow(process.cwd());
      return `${shortPath(file)}, with ${plural(Object.keys(promptsOf(workflow, process.cwd())).length, 'prompt file')}`;
    },
    async browser() {
      const executable = findBrowser(config().browser);
      if (!executable)
        throw new InputError(`None was found, or the setting is "none". To install one: ${installHint()}`);
      const browser = await launchBrowser(executable);
      await browser.close();
      return `${browser.version} at ${executable}`;
    },
    backend() {
      const settings = { config: config(), overrides: flags };
      if (!ROLE_NAMES.some((name) => chosenBackend(settings, { name }))) {
        const keys = Object.values(PROVIDERS).flatMap(({ keyVariables }) =>
          keyVariables.filter((name) => process.env[name]),
        );
        return `none is set, so "studio run" needs --backend; ${keys.length > 0 ? `there is a key in ${keys.join(', ')}` : "no provider's key is set"}`;
      }
      return [...new Set(ROLE_NAMES.map((name) => checkBackend(settings, { name, tier: 'large' })))].join(', ');
    },
    consultant() {
      const [program] = config().consultant ?? [];
      return program ? findProgram(program, 'consultant') : 'none is set, so the Builder works without one';
    },
    output() {
      fs.ensureDirSync(flags.out);
      fs.rmdirSync(fs.mkdtempSync(join(flags.out, '.probe-')));
      return `${flags.out} is writable`;
    },
  };
}

async function liveChecks(flags: RunFlags) {
  const { checkModels } = await import('./models.ts');
  const { otherRoles } = await import('./roles.ts');
  const { roles, specialists } = readWorkflow(process.cwd()).workflow;
  const studio = Object.entries({ ...roles, ...specialists }).flatMap(([name, role]) =>
    // The consultant is a program.
    role && name !== 'consultant'
      ? { ...role, name, follows: name in roles ? FOLLOWS[name as OptionalRole] : 'builder' }
      : [],
  );
  return checkModels(
    { config: configOf(flags), overrides: flags },
    [...studio, ...otherRoles()],
    flags.json ? printError : print,
  );
}

export async function doctor(flags: RunFlags & { live?: boolean }): Promise<void> {
  const checks: { name: string; ok: boolean; detail: string }[] = [];
  const report = (check: (typeof checks)[number]) => {
    checks.push(check);
    const mark = check.ok ? colors.green('ok  ') : colors.red('FAIL');
    if (!flags.json) print(`${mark}  ${check.name.padEnd(10)} ${plain(check.detail)}`);
  };
  for (const [name, check] of Object.entries(checksFor(flags))) {
    try {
      report({ name, ok: true, detail: await check() });
    } catch (error) {
      report({ name, ok: false, detail: messageOf(error) });
    }
  }
  const isReadable = checks.every(({ name, ok }) => ok || !['settings', 'workflow'].includes(name));
  if (flags.live && isReadable) for (const check of await liveChecks(flags)) report(check);
  const ok = checks.every((check) => check.ok);
  process.exitCode = ok ? EXIT.ok : EXIT.notGoodEnough;
  if (flags.json) printJson({ ok, checks });
}
