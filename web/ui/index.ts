export { Button, ButtonLink, CopyButton, DownloadLink } from './buttons.tsx';
export { Badge, Chevron, Code, Facts, Meter, Table, type Tone } from './data.tsx';
export { Drawing } from './drawing.tsx';
export { Checkbox, Select, TextArea, TextField } from './fields.tsx';
export { Card, Page, Section, Tabs } from './layout.tsx';
export { Empty, Failed, Loaded, Loading, Notice } from './states.tsx';
export { Changes } from './words.tsx';
