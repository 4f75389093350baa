//! Which tier a set is asked on.

use crate::{AskSet, Tier};

const RICHEST_FIRST: [Tier; 4] = [Tier::Apps, Tier::Url, Tier::Elicitation, Tier::Tui];

/// What a client's capabilities show.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClientSupport {
    /// It shows MCP Apps.
    pub apps: bool,
    /// It shows forms.
    pub elicitation: bool,
}

/// The lists that narrow the choice. `None` is no list.
#[derive(Clone, Debug, Default)]
pub struct AllowedTiers {
    /// The tiers that the server was started with.
    pub server: Option<Vec<Tier>>,
    /// Whether the server was told that its host speaks legacy mcp-ui, which no capability shows.
    pub mcp_ui: bool,
    /// The `supportedTiers` of the call.
    pub call: Option<Vec<Tier>>,
}

/// The tier for a set, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Where it is asked.
    pub tier: Tier,
    /// Whether `apps` is by way of legacy mcp-ui.
    pub is_legacy: bool,
    /// The tiers on offer before the set was looked at, richest first.
    pub host_tiers: Vec<Tier>,
    /// The rule by which an ask is too slow for a native form, or needs a panel.
    pub slow_reason: Option<&'static str>,
    /// Whether no tier was left, so that text stands in.
    pub is_fallback: bool,
}

/// Picks the richest tier that the host has, both lists allow, and the set can use.
pub fn route(set: &AskSet, client: ClientSupport, allowed: &AllowedTiers) -> Route {
    let allows = |list: &Option<Vec<Tier>>, tier| list.as_ref().is_none_or(|list| list.contains(&tier));
    let has_apps = client.apps && allows(&allowed.server, Tier::Apps);
    let is_offered = |tier: Tier| match tier {
        Tier::Apps => has_apps || allowed.mcp_ui,
        Tier::Elicitation if !client.elicitation => false,
        _ => allows(&allowed.server, tier),
    };
    let host_tiers: Vec<Tier> =
        RICHEST_FIRST.into_iter().filter(|&tier| is_offered(tier) && allows(&allowed.call, tier)).collect();

    let slow_reason =
        set.asks().iter().find_map(|ask| ask.kind.slow_reason().or(ask.has_image().then_some("image")));
    let floor = set.asks().iter().filter_map(|ask| ask.meta.min_tier).min_by_key(|tier| *tier as usize);
    let is_url_named =
        [&allowed.server, &allowed.call].into_iter().flatten().any(|list| list.contains(&Tier::Url));
    let suits = |tier: &Tier| match tier {
        _ if floor.is_some_and(|floor| *tier as usize > floor as usize) => false,
        Tier::Elicitation => slow_reason.is_none(),
        // A quick question should not open a browser.
        Tier::Url => is_url_named || slow_reason.is_some() || floor == Some(Tier::Url),
        _ => true,
    };
    let chosen = host_tiers.iter().copied().find(suits);
    let tier = chosen.unwrap_or(Tier::Tui);
    Route {
        tier,
        is_legacy: tier == Tier::Apps && !has_apps,
        host_tiers,
        slow_reason,
        is_fallback: chosen.is_none(),
    }
}
