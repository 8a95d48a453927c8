import { tagged } from '../prompts.ts';
import { bullets } from '../text.ts';
import type { Folders } from './backend.ts';
import type { Message, ModelRequest, Part } from './types.ts';

/** Each request may go to a fresh agent, which knows only what the last one wrote down. */
export const NOTES =
  'What you have done and found so far. The next request repeats it, and you will remember nothing else.';

const jsonBlock = (value: unknown) => `\`\`\`json\n${JSON.stringify(value, null, 2)}\n\`\`\``;

/** The two documents of a hand-off folder. `imageName` says where a picture lies in that folder. */
export function handoffPages(request: ModelRequest, folders: Folders, imageName: (path: string) => string) {
  const partText = (part: Part) => (part.type === 'text' ? part.text : `![${part.label}](${imageName(part.path)})`);
  const messageText = (message: Message): string => {
    if (message.role === 'assistant') {
      if (message.toolCalls.length === 0) return `## You answered\n\n${message.text}`;
      const calls = bullets(message.toolCalls.map((call) => `${call.name} ${call.arguments}`));
      return ['## You asked for', calls, message.text && tagged('your_notes', message.text)]
        .filter(Boolean)
        .join('\n\n');
    }
    const heading = message.role === 'user' ? '# Request' : `### Result of ${message.name}`;
    return [heading, ...message.parts.map(partText)].join('\n\n');
  };

  const steps = [
    'Read `prompt.md` to its end. It holds your instructions and then the request. Open every picture that it links to.',
    folders.project?.files[0] !== undefined &&
      '`project/` is a copy of the project, for reading. It stands in for the tools that read files.',
    folders.workspace &&
      '`site/` is your work folder. Create, edit and copy files there directly; it stands in for the tools that write files. Links are not kept.',
    request.replySchema
      ? 'Write `reply.json` in this folder: one JSON object that matches `reply.schema.json`, with nothing around it.'
      : 'Write `reply.md` in this folder: your answer, with nothing around it.',
  ].filter((step) => typeof step === 'string');

  const tools = `## Tools

To use tools before you answer, write this as \`reply.json\` in place of your answer, with as many calls as you need. They run in order, and their results come back in a new request.${folders.workspace ? ' Your changes to `site/` are kept, and the tools see them. Each round is another hand-off, so ask for all that you need at once.' : ''}

${jsonBlock({ toolCalls: [{ name: request.tools[0]?.name, arguments: {} }], notes: NOTES })}

\`tools.json\` gives each tool's arguments.

${bullets(request.tools.map(({ name, description }) => `\`${name}\`: ${description}`))}
`;

  return {
    readme: `# A request for the ${request.role} role

This folder holds all that the role may see. Work from it alone.

${steps.map((step, index) => `${index + 1}. ${step}`).join('\n')}

${request.tools.length > 0 ? tools : ''}`,
    prompt: `${['# Instructions', request.system, ...request.messages.map(messageText)].join('\n\n')}\n`,
  };
}
