// Outside the editor its default rules cannot be read, so these stand in for those of VS Code 1.139.
const words = (text: string): string[] => text.trim().split(/\s+/);
const oneOf = (text: string): string => `(${words(text).join('|')})\\b`;
const GIT = String.raw`^git( -C \S+| --no-pager)* `;

const RUN = [
  ...words(`basename cat cd cmp column cut date df dir dirname du echo file find findstr grep head ls nl od pwd readlink
    realpath rg sed sleep sort stat tail tr tree wc which Compare-Object Format-List Format-Table Get-ChildItem
    Get-Content Get-Date Get-Location Get-Random Join-Path Measure-Object Out-String Select-Object Select-String
    Set-Location Sort-Object Split-Path Start-Sleep Where-Object Write-Host Write-Output`),
  'npm ci',
  `/${GIT}${oneOf('branch diff grep log ls-files show status')}/`,
  `/^docker ${oneOf('diff events images info inspect logs port ps search stats top version')}/`,
  `/^docker ${oneOf('container context image network system volume')} ${oneOf('df history info inspect ls ps show')}/`,
  `/^docker compose ${oneOf('config events images logs ls port ps top version')}/`,
  `/^npm ${oneOf('bin bugs docs doctor explain fund help home info list ls outdated prefix repo root search show view why')}/`,
  `/^yarn ${oneOf('bin help info licenses list outdated versions why')}/`,
  `/^pnpm ${oneOf('bin doctor licenses list ls outdated root why')}/`,
  '/^(npm|yarn|pnpm) (audit$|config (get|list))/',
  '/^(npm pkg get|npm cache verify|yarn cache dir)/',
  '/^(yarn|pnpm) install --frozen-lockfile$/',
  String.raw`/^xxd( -\S+)*( [^-]\S*)?$/`,
];

const ASK = [
  ...words(`chmod chown curl dd del erase eval iex irm iwr jq kill ps rd ri rm rmdir sp spps taskkill top wget xargs
    Invoke-Expression Invoke-RestMethod Invoke-WebRequest Remove-Item Set-Acl Set-ItemProperty Stop-Process`),
  '/^npm ci ./',
  '/^(yarn|pnpm) install --frozen-lockfile ./',
  `/${GIT}(log|show).* --output\\b/`,
  `/${GIT}grep.* -(\\w*O|-op)/`,
  `/${GIT}branch.* -${oneOf('[dDmM] -delete -force')}/`,
  `/^date.* -${oneOf('s -set')}/`,
  `/^find.* -${oneOf('delete exec execdir fls fprint fprintf ok okdir')}/`,
  `/^rg.* --${oneOf('hostname-bin pre')}/`,
  `/^sed.* -${oneOf('[a-zA-Z]*[ef][a-zA-Z]* -expression -file')}/`,
  String.raw`/^sed.*(s/.*/.*/[ew]|[ '";{/\d$][erRwW][ '";}])/`,
  String.raw`/^sort.* -(o\b|S\b|-co)/`,
  String.raw`/^tree.* -o\b/`,
];

export const DEFAULT_RULES: Readonly<Record<string, boolean>> = Object.fromEntries([
  ...RUN.map((key) => [key, true] as const),
  ...ASK.map((key) => [key, false] as const),
]);
