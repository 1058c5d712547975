// For the type checker only. messages.py says what each message means.

type Entries = Record<string, [at: number, value: unknown]>;
type Kept = { type: "kept"; kept: Entries; typedHere: boolean };
type FromBrowser = Kept
  | { type: "arrived"; address: string; kept: Entries; tab: object; carriesOn: boolean }
  | { type: "storage"; refuses: boolean };
type ToBrowser = Kept
  | { type: "remember"; tab: object }
  | { type: "notice"; notice: string; dismiss: string }
  | { type: "download"; link: string }
  | { type: "leave" };

declare var jupyterapp: any;
declare var rulesExplorerModules: Record<string, string> | undefined;
