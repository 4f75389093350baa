import { createHarness, type Requester } from "askpanel/harness";

export async function signIn(request: Requester, container: Element): Promise<unknown> {
  const harness = createHarness(request);
  const account = await harness.call(container, "auth/login", { provider: "gateway" });
  await harness.approvals(container, { sessionId: "s1" });
  return account;
}
