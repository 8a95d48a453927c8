// A job and its ending travel through the shared output folder. Temporal sees only the ticket, which is a hash.
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { Ending, Job } from '../children/job.ts';
import { toJson, writeAtomic } from '../files.ts';

export const Ticket = z.string().regex(/^[\da-f]{32}$/);

export function ticketFiles(out: string, ticket: string) {
  const folder = join(out, 'jobs', Ticket.parse(ticket));
  const [job, ending] = [join(folder, 'job.json'), join(folder, 'ending.json')];
  const read = (path: string): unknown => fs.readJsonSync(path, { throws: false });
  return {
    wasPosted: () => fs.existsSync(folder),
    /** Changes when the job is withdrawn or posted anew. A worker goes on only while it stays the same. */
    stamp: () => (fs.existsSync(job) ? fs.statSync(job, { throwIfNoEntry: false })?.mtimeMs : undefined),
    withdraw: () => fs.removeSync(job),
    post(value: Job): void {
      fs.removeSync(ending);
      writeAtomic(job, toJson(value));
    },
    job: () => Job.safeParse(read(job)).data,
    end: (value: Ending) => writeAtomic(ending, toJson({ v: 1, ...value })),
    ending: () => Ending.safeParse(read(ending)).data,
    remove: () => fs.removeSync(folder),
  };
}
