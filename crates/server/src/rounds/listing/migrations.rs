//! Reads a listing that an earlier release wrote.

use askpanel_core::round::RowKind;

use super::{Listing, Purpose, shorten};

/// Format 1 had no `isApproval`, and one `source` for both what askpanel saw and what the request claimed.
pub(super) fn from_format_1(mut listing: Listing) -> Listing {
    listing.title = shorten(&listing.title);
    // A posted round of that time has no answer key, so its token must still be able to answer it.
    listing.is_approval = listing.purpose == Purpose::Review;
    if listing.is_approval {
        listing.kind = RowKind::Review.as_str().to_owned();
    }
    if matches!(listing.purpose, Purpose::Questions | Purpose::Posted) {
        listing.claimed_source = listing.source.take();
    }
    listing
}
