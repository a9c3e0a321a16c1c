//! Markup for an element that a pasted fragment expects to find.

/// An element, inside its ancestors, that a simple selector such as `ul > li.item` matches.
pub fn markup_for(selector: &str) -> String {
    let compounds =
        selector.split(',').next().unwrap_or_default().split([' ', '>', '+', '~']).filter(|part| !part.is_empty());
    compounds.rev().fold(String::new(), |inner, compound| element(compound, &inner)) + "\n"
}

fn element(compound: &str, inner: &str) -> String {
    let word = |text: &str| text.chars().take_while(|c| c.is_alphanumeric() || "-_".contains(*c)).collect::<String>();
    let words_after = |mark: char| compound.split(mark).skip(1).map(word).collect::<Vec<_>>().join(" ");
    let (id, classes) = (words_after('#'), words_after('.'));
    let names = format!("{id} {classes}").to_lowercase();
    let guesses = [("btn", "button"), ("button", "button"), ("input", "input"), ("form", "form"), ("list", "ul")];
    let guess = guesses.iter().find(|(hint, _)| names.contains(hint)).map_or("div", |(_, tag)| tag);
    let tag = Some(word(compound)).filter(|tag| !tag.is_empty()).unwrap_or(guess.into());
    let given = compound.split('[').skip(1).map(|rest| {
        (
            word(rest),
            rest.split_once('=').map(|(_, value)| word(value.trim_start_matches(['"', '\'']))).unwrap_or_default(),
        )
    });
    let named = [("id".to_owned(), id), ("class".into(), classes)].into_iter().filter(|(_, value)| !value.is_empty());
    let attributes: String = named.chain(given).map(|(name, value)| format!(" {name}=\"{value}\"")).collect();
    match (tag.as_str(), inner) {
        ("input" | "img", _) => format!("<{tag}{attributes}>"),
        ("button", "") => {
            format!("<button{attributes}>{}</button>", names.split_whitespace().next().unwrap_or("button"))
        }
        _ => format!("<{tag}{attributes}>{inner}</{tag}>"),
    }
}

#[cfg(test)]
mod tests {
    use super::markup_for;

    #[test]
    fn matches_its_selector() {
        assert_eq!(markup_for("#saveBtn"), "<button id=\"saveBtn\">savebtn</button>\n");
        assert_eq!(markup_for("form > input.a.b[name='q']"), "<form><input class=\"a b\" name=\"q\"></form>\n");
    }
}
