/** What a request or a tool does to its object. A tool for one of these is no answer to a request for another. */
export const ACTIONS = {
  read: 'get show list view display fetch retrieve read see describe inspect check find search look query browse',
  create: 'create add make new generate provision register insert append',
  update: 'update change modify edit set configure adjust alter rename replace',
  delete: 'delete remove drop destroy erase purge uninstall clear discard',
  run: 'run execute start launch trigger invoke',
  send: 'send post publish notify',
  stop: 'stop kill cancel terminate abort',
} as const;

export type Action = keyof typeof ACTIONS;

/** Words that can stand for each other, a group to a line. */
export const SYNONYMS: readonly string[] = `
  get show view display fetch retrieve read see describe
  list show enumerate all
  detail get describe
  find search look lookup locate discover seek
  create add make new generate
  update change modify edit set configure adjust
  delete remove drop erase
  remove trim strip clear
  run execute launch start
  start new begin
  restart reload
  stop kill cancel terminate
  close quit exit
  send post publish
  choose pick select switch
  go jump navigate reveal
  open show focus
  toggle enable disable hide
  undo revert discard
  fold collapse
  unfold expand
  copy duplicate
  compare diff
  format tidy prettify
  approve approval confirm permission
  check verify validate
  analyze analysis examine assess evaluate
  recommend suggest advice advise tip guidance
  summarize summary
  convert transform
  bigger larger increase enlarge zoom size
  smaller decrease reduce shrink zoom size
  maximum max limit
  automatic automatically auto
  previous last earlier past history yesterday
  latest recent newest current
  database db
  folder directory dir
  repository repo git
  configuration config setting preference
  parameter param
  application app
  documentation docs manual
  information info
  error problem warning
  terminal shell console
  shortcut keybinding hotkey
  image picture photo screenshot
  website site webpage web
  url link
  email mail
  chat conversation session
  price cost pricing
  code codebase workspace project
  symbol variable function method
  usage reference call caller
  string text
  text font
  cursor caret
  autocomplete completion suggest intellisense
  tooltip hover
  extension plugin
  package dependency library
  sidebar side
`
  .trim()
  .split(/\s*\n\s*/);

/** Phrases that one word says, which is the word that tools and settings use. */
export const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/\b(?:turn|switch)\b([^.?!]{0,40}?) off\b/gi, 'disable $1'],
  [/\b(?:turn|switch)\b([^.?!]{0,40}?) on$|\b(?:turn|switch) on\b/gi, 'enable $1'],
  [/\bget rid of\b/gi, 'remove'],
  [/\b(?:go back to|pick up|return to)\b/gi, 'open'],
  [/\bMCP servers?\b/gi, 'MCP'],
  [/\blook at\b/gi, 'view'],
  [/\bwhat(?:['’]s| is) in(?:side)?\b/gi, 'list contents'],
  [/\bmake\b(?=[^.?!]{0,40}\b\w{2,}(?:ger|ler|der|ter)\b)/gi, ''],
];

/** Verbs that a command's name has and a request for it often leaves out. */
export const IMPLIED = 'show open toggle focus add';

/** Words that frame a request, and say little of what is wanted. */
export const FILLER = `able actually additional again also always another anything appreciate around assist assistance
  available based best better certain come comprehensive curious currently detailed different else even ever every everywhere
  everything give going good great happen hello help hey hi include including information interested kind kindly know
  let like likely looking lot many maybe more most much need no not now okay one only other out over particular people
  perhaps possible possibly prefer preferably provide really regarding related relevant right same say several someone
  something sort specific specifically still sure take tell thank thanks thing think through try type under up use used
  using various want way well wish within wonder yes two three four five`;
