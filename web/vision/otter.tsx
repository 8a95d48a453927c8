export type Mood = 'listening' | 'thinking' | 'pleased';

const FUR = '#8a5f41';
const DARK_FUR = '#6b462f';
const CREAM = '#f3e4cd';
const INK = '#26180f';

const TILT: Record<Mood, number> = { listening: 0, thinking: -9, pleased: 5 };
const MOUTH: Record<Mood, string> = {
  listening: 'M100 66v5m-11 1q6 5 11-1q5 6 11 1',
  thinking: 'M100 66v5m-8 3q5 1 8-3q4 3 9 1',
  pleased: 'M100 66v4m-13 0q7 8 13 0q6 8 13 0',
};

const Eye = ({ x, mood }: { x: number; mood: Mood }) =>
  mood === 'pleased' ? (
    <path d={`M${x - 5} 52q5-6 10 0`} fill="none" stroke={INK} strokeWidth="2.6" strokeLinecap="round" />
  ) : (
    <>
      <circle cx={x} cy="50" r="4.3" fill={INK} />
      <circle cx={x + 1.4} cy="48.4" r="1.3" fill="#fff" />
    </>
  );

/** The coach, up to its chest in the river, with the stone that it is turning over. */
export const Otter = ({ mood = 'listening', className = '' }: { mood?: Mood; className?: string }) => (
  <svg viewBox="0 12 200 136" className={className} aria-hidden="true">
    <g fill="none" className="stroke-accent" strokeWidth="1.5" strokeLinecap="round">
      <ellipse cx="100" cy="126" rx="96" ry="19" strokeDasharray="60 12 130 9 70 14" opacity=".3" />
      <ellipse cx="100" cy="125" rx="62" ry="11" strokeDasharray="120 10 80 8" opacity=".6" />
    </g>
    <path d="M152 124c10-3 17-13 18-30 9 10 9 25 1 32-6 1-14 0-19-2z" fill={DARK_FUR} />
    <path d="M62 124c0-22 6-38 12-52h52c6 14 12 30 12 52-18 7-58 7-76 0z" fill={FUR} />
    <path d="M81 128c-3-18-3-36 1-52h36c4 16 4 34 1 52-12 2-26 2-38 0z" fill="#dcc2a0" />
    <g
      style={{ rotate: `${TILT[mood]}deg`, transformOrigin: '100px 80px' }}
      className="transition-[rotate] duration-500"
    >
      {[63, 137].map((x) => (
        <g key={x}>
          <circle cx={x} cy="40" r="7.5" fill={DARK_FUR} />
          <circle cx={x} cy="40.5" r="3.4" fill={INK} opacity=".55" />
        </g>
      ))}
      <path d="M100 23c25 0 42 15 43 36 1 19-18 30-43 30S56 78 57 59c1-21 18-36 43-36z" fill={FUR} />
      <path d="M58 65c8-8 20-5 28-8 5-2 8-6 14-6s9 4 14 6c8 3 20 0 28 8-3 15-20 24-42 24s-39-9-42-24z" fill={CREAM} />
      <Eye x={79} mood={mood} />
      <Eye x={121} mood={mood} />
      <path d="M90 59c0-4 5-5 10-5s10 1 10 5-6 8-10 8-10-4-10-8z" fill={INK} />
      <g fill="none" strokeLinecap="round">
        <path d={MOUTH[mood]} stroke={INK} strokeWidth="1.8" />
        <path
          d="M80 66q-18-3-34 1m34 3q-17 1-31 8m71-12q18-3 34 1m-34 3q17 1 31 8"
          stroke="#a58a6c"
          strokeWidth="1.2"
        />
      </g>
    </g>
    <path d="M87 107c0-8 6-13 14-13s13 6 13 13-6 11-14 11-13-4-13-11z" className="fill-lamp" />
    <path d="M95 101q4-3 9-2" fill="none" stroke="#fff" strokeWidth="1.8" strokeLinecap="round" opacity=".7" />
    <path
      d="M71 100q4 11 17 11M129 100q-4 11-17 11"
      fill="none"
      stroke={DARK_FUR}
      strokeWidth="12"
      strokeLinecap="round"
    />
  </svg>
);
