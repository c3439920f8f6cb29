//! The names that Java's tools must be given. A student's file name is no guide to them.

#[derive(Debug, PartialEq)]
pub(super) struct Names {
    /// The compiler demands that the file is named after its public class.
    pub file: String,
    /// The class to run, with its package.
    pub class: String,
}

/// A method named `main`.
struct Main<'a> {
    /// The classes that it is in, from the outermost.
    classes: Vec<&'a str>,
    takes_strings: bool,
}

pub(super) fn names(source: &str) -> Names {
    let tokens = tokens(source);
    let (public_class, mains) = scan(&tokens);
    // From Java 25, `main` may stand outside any class. The whole file is then the body of a class
    // that takes the file's name, which no class within it may have too.
    if mains.iter().any(|main| main.classes.is_empty()) {
        let class = if tokens.contains(&"Main") { "Main_" } else { "Main" };
        return Names { file: format!("{class}.java"), class: class.into() };
    }
    let file = public_class.unwrap_or("Main");
    let to_run = mains.iter().min_by_key(|Main { classes, takes_strings }| {
        (!takes_strings, classes.len(), classes[0] != "Main", classes[0] != file)
    });
    let package = match &tokens[..] {
        ["package", rest @ ..] => {
            rest.split(|&token| token == ";").next().unwrap_or_default().concat() + "."
        }
        _ => String::new(),
    };
    let class = to_run.map_or(file.into(), |main| main.classes.join("$"));
    Names { file: format!("{file}.java"), class: package + &class }
}

/// The public class at the top level, if there is one, and each `main` that Java could be told to run.
fn scan<'a>(tokens: &[&'a str]) -> (Option<&'a str>, Vec<Main<'a>>) {
    let (mut public_class, mut mains) = (None, Vec::new());
    // For each brace that is open, the class whose body it began, or `None` for any other block.
    let mut blocks: Vec<Option<&str>> = Vec::new();
    // What the declaration that is being read has said so far.
    let (mut class, mut is_public) = (None, false);
    for start in 0..tokens.len() {
        match tokens[start..] {
            ["{", ..] => blocks.push(class.take()),
            ["}", ..] => (_, class, is_public) = (blocks.pop(), None, false),
            ["public", ..] => is_public = true,
            ["class" | "interface" | "enum" | "record", name, ..]
                if name.starts_with(is_in_word) =>
            {
                class = Some(name);
                if is_public && blocks.is_empty() {
                    public_class.get_or_insert(name);
                }
            }
            ["void", "main", "(", ref rest @ ..] => {
                let mut parameters = rest.iter().take_while(|&&token| token != ")");
                let takes_strings = parameters.any(|&token| token == "String");
                let classes: Option<Vec<&str>> = blocks.iter().copied().collect();
                mains.extend(classes.map(|classes| Main { classes, takes_strings }));
            }
            _ => {}
        }
    }
    (public_class, mains)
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

/// What follows the first `close` in `text`. With `has_escapes`, a backslash hides a character.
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
        (format!("public class A {{ static class B {{ class C {{}} {MAIN} }} }}"), "A", "A$B"),
        (format!("class A {{ void main(int n) {{}} }} class B {{ {MAIN} }}"), "Main", "B"),
        ("public record P(int x) {} void main() {}".into(), "Main", "Main"),
        ("void main() {} class Main {}".into(), "Main_", "Main_"),
        ("} /* never closed".into(), "Main", "Main"),
    ];
    for (source, file, class) in sources {
        assert_eq!(names(&source), Names { file: format!("{file}.java"), class: class.into() });
    }
}
