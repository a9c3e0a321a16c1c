//! A new Blitz document, with the program's viewport and the bundled fonts.

use std::sync::Arc;

use blitz_dom::{BaseDocument, DocumentConfig, FontContext, UserAgentStylesheet};
use blitz_traits::shell::{ColorScheme, Viewport};
use parley::fontique::{Blob, Collection, CollectionOptions, GenericFamily, Script, SourceCache};

use crate::simulator::observe::with;
use crate::trace::FONT_FILES;

const CONTROLS: &str = include_str!("../../../../assets/controls.css");
const SCRIPTS: [&[u8; 4]; 8] = [b"Latn", b"Hang", b"Zyyy", b"Zinh", b"Hani", b"Grek", b"Cyrl", b"Kana"];

pub fn new_document() -> BaseDocument {
    stylo_static_prefs::set_pref!("layout.css.has-selector.enabled", true);
    stylo_static_prefs::set_pref!("layout.css.nth-child-of.enabled", true);
    let (width, height) = with(|agent| agent.run.program.viewport);
    let mut document = BaseDocument::new(DocumentConfig {
        viewport: Some(Viewport::new(width.into(), height.into(), 1.0, ColorScheme::Light)),
        // Blitz gets no way to fetch, and only needs something to resolve addresses against.
        base_url: Some("https://localhost/".into()),
        font_ctx: Some(fonts()),
        ..DocumentConfig::default()
    });
    document.add_user_agent_stylesheet(UserAgentStylesheet::parse(CONTROLS));
    document
}

/// Whatever a page asks for, it gets the text font or the code font.
pub fn fonts() -> FontContext {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    let [text, _, code] = FONT_FILES.map(|file| collection.register_fonts(Blob::new(Arc::new(file)), None)[0].0);
    for generic in GenericFamily::all() {
        let is_code = matches!(generic, GenericFamily::Monospace | GenericFamily::UiMonospace);
        collection.append_generic_families(*generic, if is_code { [code, text] } else { [text, code] }.into_iter());
    }
    for script in SCRIPTS {
        collection.append_fallbacks(Script::from_bytes(*script), [text, code].into_iter());
    }
    FontContext { collection, source_cache: SourceCache::new_shared() }
}
