// Turns a finished demo run into the recording that `stagecraft demo` replays.
import { RecordedOptions } from '../nodes/studio/replaying.ts';
import { saveRecording } from '../runtime/models/recording.ts';
import { packagePath } from '../runtime/package.ts';

const [runFolder] = process.argv.slice(2);
if (!runFolder) throw new Error('Usage: npx tsx scripts/save-demo-recording.ts harness-output/runs/RUN_ID');
saveRecording(runFolder, packagePath('examples', 'demo', 'recording'), Object.keys(RecordedOptions.shape));
