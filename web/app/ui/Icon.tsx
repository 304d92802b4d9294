const paths = {
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  photos: "M3 5h18v14H3zM3 16l5-5 4 4 3-3 6 6M16 9h.01",
  tasks: "M9 6h11M9 12h11M9 18h11M3.5 6l1.2 1.2L6.7 5M3.5 12l1.2 1.2L6.7 11M4.5 18h.5",
  paths: "M5 19 3.5 8 13 4l7.5 6-3 8.5M8.5 19h.01M11.5 19h.01M14.5 19h.01",
  arrow: "M12 3l6 17-6-4-6 4z",
  status: "M3 12h4l3-7 4 14 3-7h4",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM8 14a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  pick: "M13 5H3v14h18v-7M3 16l5-5 4 4 3-2 6 5M19 2v7M15.5 5.5h7",
  close: "M6 6l12 12M18 6 6 18",
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21",
  feed: "M4 4h16v11H4zM4 19h10",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  inbox: "M6 16V10a6 6 0 0 1 12 0v6l2 2H4zM10 21h4",
  voteUp: "M12 4l7 8h-4v8H9v-8H5z",
  voteDown: "M12 20l7-8h-4V4H9v8H5z",
  comment: "M4 5h16v11H10l-4 4v-4H4z",
  pin: "M12 21s-6.5-6-6.5-11a6.5 6.5 0 0 1 13 0c0 5-6.5 11-6.5 11zM12 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  refresh: "M20 12a8 8 0 1 1-2.5-5.8M20 4v5h-5",
  draw: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  play: "M8 5l11 7-11 7z",
  document: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  down: "m7 10 5 5 5-5",
};

export function Icon({ name }: { name: keyof typeof paths }): JSX.Element {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
