/** What a request or a tool does to its object. A tool for one of these is no answer to a request for another. */
export const ACTIONS = {
  read: 'get show list view display fetch retrieve read see describe inspect check find search look query browse',
  create: 'create add make new generate provision register insert append write draft build rebuild regenerate',
  update: 'update change modify edit set configure adjust alter replace',
  delete: 'delete remove drop destroy erase purge uninstall clear discard',
  run: 'run rerun redo execute start launch trigger invoke apply perform',
  send: 'send post publish notify',
  stop: 'stop kill cancel terminate abort',
} as const;

export type Verb = keyof typeof ACTIONS;

/** Words that can stand for each other, a group to a line. */
export const SYNONYMS: readonly string[] = `
  get show view display fetch retrieve read see describe
  list show enumerate all
  detail get describe
  find search look lookup locate discover seek
  create add make new generate regenerate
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
  bigger larger increase enlarge
  smaller decrease reduce shrink
  maximum max limit
  automatic automatically auto
  previous last earlier past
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
];

/** Verbs that a command's name has and a request for it often leaves out. */
export const IMPLIED = 'show open toggle focus add';

/** Words that frame a request, and say little of what is wanted. */
export const FILLER = `able actually additional again also always another anything around assist assistance
  available based best better certain come currently detailed different else even ever every everywhere
  everything give going good great happen hello help hi include including information interested kind know
  let like likely local locally looking lot many maybe more most much need no not now okay one only other out over particular people
  perhaps possible possibly prefer provide really regarding related relevant right same say several someone
  something sort specific specifically still sure take tell thank thanks thing think through try type under up use used
  using various want way well wish within wonder yes two three four five`;
