//! Drafting a description.

use cotejo::description::Description;
use cotejo::text;

/// Form feeds part the inputs. A draft accepts all but the few that it names, and its TOML keeps them as text.
pub fn drafted(bytes: &[u8]) {
    let text = text::clean(bytes);
    let inputs: Vec<_> = text.split('\x0C').take(8).collect();
    let Ok(draft) = cotejo::draft::draft(&inputs) else { return };
    let description = Description::parse(&draft.source()).expect("a draft is a description");
    for (at, input) in inputs.iter().enumerate() {
        assert_eq!(
            description.validate(input).is_err(),
            draft.misfits.iter().any(|misfit| misfit.input == at)
        );
    }
    assert!(draft.misfits.len() * 4 <= inputs.len());
    assert!(
        !draft.to_toml("p").contains(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace())
    );
}
