/** The path of the `askpanel` command. */
export function binary(): string {
  const path = process.env.ASKPANEL_BINARY;
  if (!path) throw new Error("set ASKPANEL_BINARY to the path of the askpanel command");
  return path;
}
