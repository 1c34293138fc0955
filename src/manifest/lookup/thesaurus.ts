/** What a request or a tool does to its object. A tool for one of these is no answer to a request for another. */
export const ACTIONS = {
  read: 'get show list view display fetch retrieve read see describe inspect check find search look query browse',
  create: 'create add make new generate provision register insert append',
  update: 'update change modify edit set configure adjust alter rename replace',
  delete: 'delete remove drop destroy erase purge uninstall clear discard',
  run: 'run execute start launch trigger invoke',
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
  run execute launch start
  stop kill cancel terminate
  send post publish
  choose pick select switch
  go jump navigate
  open show focus
  toggle enable disable hide
  check verify validate
  analyze analysis examine assess evaluate
  recommend suggest advice advise tip guidance
  summarize summary
  convert transform
  big bigger large larger increase
  small smaller decrease reduce
  automatic automatically auto
  previous last earlier past history
  latest recent newest current
  database db
  folder directory dir
  repository repo
  configuration config setting preference
  parameter param
  application app
  documentation docs manual
  information info
  error problem issue
  terminal shell console
  shortcut keybinding hotkey
  image picture photo screenshot
  website site webpage web
  url link
  email mail
  chat conversation
  price cost pricing
`
  .trim()
  .split(/\s*\n\s*/);

/** Words that frame a request, and say little of what is wanted. */
export const FILLER = `able actually additional again also always another anything appreciate around assist assistance
  available based best better certain come comprehensive curious currently detailed different else even ever every
  everything give going good great happen hello help hey hi include including information interested kind kindly know
  let like likely looking lot many maybe more most much need no not now okay one only other out over particular people
  perhaps possible possibly prefer preferably provide really regarding related relevant right same say several someone
  something sort specific specifically still sure take tell thank thanks thing think through try type under up use used
  using various want way well wish within wonder yes`;
