export default ({ vars }) => [
  { role: 'system', content: 'Be brief.' },
  { role: 'user', content: `SAY built for ${vars.name}` },
];
