import { Check, Link as LinkIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../engine/connection.ts";
import { permalink } from "../state/history.ts";
import { link } from "../state/results.ts";
import { Menu } from "../widgets/Menu.tsx";

/** Many mail and chat programs cut a link that is longer. */
const LONG_LINK = 8000;

type Shared = { address: string; isCopied: boolean } | { refusal: string };

async function share(): Promise<Shared> {
  const address = await permalink(link.value);
  try {
    await navigator.clipboard.writeText(address);
    return { address, isCopied: true };
  } catch {
    return { address, isCopied: false };
  }
}

export function ShareMenu(): JSX.Element {
  const face = (
    <>
      <LinkIcon /> Share
    </>
  );
  return (
    <Menu label="Share" class="button outlined" face={face}>
      <SharedLink />
    </Menu>
  );
}

function SharedLink(): JSX.Element {
  const [shared, setShared] = useState<Shared>();
  useEffect(() => {
    share().then(setShared, (error: unknown) => setShared({ refusal: messageOf(error) }));
  }, []);

  if (!shared) return <p class="soft">Making the link…</p>;
  if ("refusal" in shared) return <p role="alert">{shared.refusal}</p>;
  return (
    <div class="share">
      <strong class="menu-row" role="status">
        {shared.isCopied && <Check />}
        {shared.isCopied ? "Link copied" : "Copy this link"}
      </strong>
      <input
        type="text"
        readOnly
        aria-label="Link to this step"
        value={shared.address}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <p class="soft">
        It holds the IR, the passes, the view and this step. Nothing is uploaded.
        {shared.address.length > LONG_LINK && " It is long, and some mail and chat programs may cut it."}
      </p>
    </div>
  );
}
