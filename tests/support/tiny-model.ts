// A Llama of one small layer and seeded random weights, as a GGUF file. Its words are noise.
const [WIDTH, HIDDEN] = [64, 128];
const ALIGNMENT = 32;

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value) => Buffer.from(Float32Array.of(value).buffer);
const text = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

/** GGUF's numbers for its types of value. */
const TYPES = { u32: [4, u32], i32: [5, u32], f32: [6, f32], bool: [7, (value) => Buffer.of(value)], text: [8, text] };

function field([key, type, value]) {
  const [code, write] = TYPES[type];
  const parts = Array.isArray(value)
    ? [u32(9), u32(code), u64(value.length), ...value.map(write)]
    : [u32(code), write(value)];
  return Buffer.concat([text(key), ...parts]);
}

/** ChatML, with tools as JSON between tags. */
const TEMPLATE = `{%- if tools %}<|im_start|>system
Tools: {{ tools | tojson }}<|im_end|>
{% endif %}{%- for message in messages %}<|im_start|>{{ message.role }}
{{ message.content or '' }}{%- for call in message.tool_calls or [] %}<tool_call>{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}</tool_call>{%- endfor %}<|im_end|>
{% endfor %}{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}`;

const BYTES = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
const SIGNS = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
/** Each with its kind: plain 1, unknown 2, control 3, added 4, byte 6. */
const TOKENS = [
  ['<unk>', 2],
  ['<|im_start|>', 3],
  ['<|im_end|>', 3],
  ['<tool_call>', 4],
  ...BYTES.map((byte) => [byte, 6]),
  ...['▁', ...SIGNS].map((sign) => [sign, 1]),
];

export const tokenOf = (sign: string): number => TOKENS.findIndex(([token]) => token === sign);

const FIELDS = [
  ['general.architecture', 'text', 'llama'],
  ['llama.context_length', 'u32', 65_536],
  ['llama.embedding_length', 'u32', WIDTH],
  ['llama.feed_forward_length', 'u32', HIDDEN],
  ['llama.block_count', 'u32', 1],
  ['llama.attention.head_count', 'u32', 1],
  ['llama.attention.layer_norm_rms_epsilon', 'f32', 1e-5],
  ['tokenizer.ggml.model', 'text', 'llama'],
  ['tokenizer.ggml.tokens', 'text', TOKENS.map(([token]) => token)],
  ['tokenizer.ggml.token_type', 'i32', TOKENS.map(([, kind]) => kind)],
  ['tokenizer.ggml.scores', 'f32', TOKENS.map(() => 0)],
  ['tokenizer.ggml.bos_token_id', 'u32', 1],
  ['tokenizer.ggml.eos_token_id', 'u32', 2],
  // With a space before "assistant", the prompt would not fit the grammar that the server makes of the template.
  ['tokenizer.ggml.add_space_prefix', 'bool', 0],
  ['tokenizer.chat_template', 'text', TEMPLATE],
];

const TENSORS = {
  token_embd: [WIDTH, TOKENS.length],
  output_norm: [WIDTH],
  output: [WIDTH, TOKENS.length],
  ...Object.fromEntries(['attn_norm', 'ffn_norm'].map((name) => [`blk.0.${name}`, [WIDTH]])),
  ...Object.fromEntries(['q', 'k', 'v', 'output'].map((name) => [`blk.0.attn_${name}`, [WIDTH, WIDTH]])),
  ...Object.fromEntries(['gate', 'up'].map((name) => [`blk.0.ffn_${name}`, [WIDTH, HIDDEN]])),
  'blk.0.ffn_down': [HIDDEN, WIDTH],
};

export function tinyModel(): Buffer {
  let state = 1;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return (state / 2_147_483_647 - 0.5) / 5;
  };
  let size = 0;
  const infos = Object.entries(TENSORS).map(([name, shape]) => {
    const info = Buffer.concat([text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(size * 4)]);
    size += shape.reduce((count, side) => count * side);
    return info;
  });
  const head = Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(infos.length),
    u64(FIELDS.length),
    ...FIELDS.map(field),
    ...infos,
  ]);
  const padding = Buffer.alloc((ALIGNMENT - (head.length % ALIGNMENT)) % ALIGNMENT);
  return Buffer.concat([head, padding, Buffer.from(Float32Array.from({ length: size }, random).buffer)]);
}
