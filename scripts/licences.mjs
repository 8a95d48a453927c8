import fs from 'node:fs';
import { join, resolve } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The licence of every package that one of the bundled `files` came from. Most licences ask to travel with the code. */
export function licencesOf(root, files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file.replaceAll('\\', '/')) ?? []));
  const notices = [...folders].map((folder) => {
    const dir = resolve(root, folder);
    const { name, version, license } = JSON.parse(fs.readFileSync(join(dir, 'package.json'), 'utf8'));
    const texts = fs
      .readdirSync(dir)
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map((file) => fs.readFileSync(join(dir, file), 'utf8').trim());
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  return `${notices.sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
