// A vision owns its roadmap's folder, and takes it along when it is deleted.
import { join } from 'node:path';
import { InputError } from '../../../runtime/errors.ts';

export const VISION_ID = /^[\w-]+$/;

export function roadmapDir(out: string, visionId: string): string {
  if (!VISION_ID.test(visionId)) throw new InputError(`"${visionId}" is not the id of a vision.`);
  return join(out, 'roadmaps', visionId);
}
