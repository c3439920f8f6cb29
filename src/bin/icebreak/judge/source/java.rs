//! The names that Java's tools must be given. A source's own file name often has neither.

#[derive(Debug, PartialEq)]
pub(super) struct Names {
    /// The compiler demands that the file is named after its public class.
    pub file: String,
    /// The class to run, with its package.
    pub class: String,
}

struct Class<'a> {
    name: &'a str,
    is_public: bool,
    has_main: bool,
}

pub(super) fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let (mut classes, mut depth, mut is_public) = (Vec::<Class>::new(), 0, false);
    for &[token, next] in tokens.array_windows() {
        match (depth, token) {
            (_, "{") => depth += 1,
            (_, "}") => depth -= 1,
            (0, "public") => is_public = true,
            (0, "class" | "interface" | "enum" | "record") if next.starts_with(is_in_word) => {
                classes.push(Class { name: next, is_public, has_main: false });
                is_public = false;
            }
            (1, "void") if next == "main" => {
                classes.last_mut().into_iter().for_each(|class| class.has_main = true)
            }
            _ => {}
        }
    }
    let public = classes.iter().find(|class| class.is_public).map_or("Main", |class| class.name);
    let to_run = classes
        .iter()
        .min_by_key(|class| (!class.has_main, class.name != "Main", !class.is_public));
    let package = match &tokens[..] {
        ["package", rest @ ..] => {
            rest.split(|&token| token == ";").next().unwrap_or_default().concat() + "."
        }
        _ => String::new(),
    };
    Names {
        file: format!("{public}.java"),
        class: package + to_run.map_or("Main", |class| class.name),
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

/// The words and signs, without comments and quoted text.
fn tokens(mut source: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] =
        [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| source.starts_with(open)) {
            source = after(&source[open.len()..], close, open == close);
            continue;
        }
        let word = source.find(|character| !is_in_word(character)).unwrap_or(source.len());
        let token;
        (token, source) = source.split_at(word.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
    }
    tokens
}

/// What follows the first `close`.
fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut characters = text.chars();
    loop {
        if let Some(rest) = characters.as_str().strip_prefix(close) {
            return rest;
        }
        match characters.next() {
            None => return "",
            Some('\\') if has_escapes => drop(characters.next()),
            Some(_) => {}
        }
    }
}

#[test]
fn names_come_from_the_code_and_not_from_its_comments() {
    const MAIN: &str = "public static void main(String[] a) {}";
    let sources = [
        (format!("class Main {{ {MAIN} }}"), "Main", "Main"),
        (
            format!("/* public class A */ package a . b; public final class 백조 {{ {MAIN} }}"),
            "백조",
            "a.b.백조",
        ),
        (
            format!(
                "// package x;\nclass P {{ char c = '{{'; String s = \"\\\"{{\"; }} class Q {{ {MAIN} }}"
            ),
            "Main",
            "Q",
        ),
        (format!("public class A {{ public class B {{}} }} class C {{ {MAIN} }}"), "A", "C"),
        (format!("class T {{ {MAIN} }} public class U {{ {MAIN} }}"), "U", "U"),
        ("} /* never closed".into(), "Main", "Main"),
    ];
    for (source, file, class) in sources {
        assert_eq!(names(&source), Names { file: format!("{file}.java"), class: class.into() });
    }
}
