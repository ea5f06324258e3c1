use inn_model::{Activation, Interval, Layer, Layout, Network, Property, Scratch, Verdict};
use safetensors::Dtype;
use safetensors::tensor::TensorView;

use crate::bounds::stack;
use crate::support::{Random, interval, matrix};

/// Written by PyTorch 2.13 with `train.py` beside it.
const STOPPING: &[u8] = include_bytes!("../../examples/pytorch/stopping.safetensors");
const RELU: Layout<'_> = Layout::Sequential(Activation::Relu);

/// A file of `f32` tensors, in each of which every entry is the tensor's place in the list.
fn file(tensors: &[(&str, &[usize])]) -> Vec<u8> {
    let fill = |at: usize| (at as f32).to_le_bytes().repeat(tensors[at].1.iter().product());
    let data: Vec<_> = (0..tensors.len()).map(fill).collect();
    let views = tensors.iter().zip(&data).map(|(&(name, shape), bytes)| {
        (name, TensorView::new(Dtype::F32, shape.to_vec(), bytes).unwrap())
    });
    safetensors::serialize(views, None).unwrap()
}

#[test]
fn a_network_from_pytorch_gives_its_outputs_and_can_be_verified() {
    let network = Network::from_safetensors(STOPPING, RELU).unwrap();
    let probe = [2.5, 0.5, 1.25, 0.0].map(|x| interval(x, x));
    let output = network.predict_one(&probe, &mut Scratch::default()).unwrap()[0];
    // What `train.py` prints.
    assert!((output - 0.958_330_537_313_235_1).mag() < 1e-11, "{output:?}");

    let inputs = [(0.0, 3.0), (0.7, 1.0), (0.5, 1.5), (-0.05, 0.05)].map(|(a, b)| interval(a, b));
    let at_most =
        |limit| network.verify(&inputs, Property::AtMost { output: 0, limit }, 100).unwrap();
    assert_eq!(at_most(1.2).verdict, Verdict::Proved);
    assert!(matches!(at_most(1.1).verdict, Verdict::Refuted { .. }));

    // The tensors, which follow the header, are written back byte for byte.
    let (written, len) = (network.to_safetensors().unwrap(), 4 * network.parameter_count());
    assert_eq!(written[written.len() - len..], STOPPING[STOPPING.len() - len..]);
}

#[test]
fn what_is_written_reads_back_to_the_bit() {
    let mut random = Random::new(6);
    for activation in Activation::ALL {
        let network = stack(&mut random, &[3, 2, 2, 2, 2, 2, 2, 4], activation);
        let bytes = network.to_safetensors().unwrap();
        for layout in [Layout::Stored, Layout::Sequential(activation)] {
            assert_eq!(Network::from_safetensors(&bytes, layout).unwrap(), network);
        }
    }
}

#[test]
fn layers_go_by_their_numbers_or_as_named_and_need_no_bias() {
    let first_weights = |names: [&str; 2], layout| {
        let network =
            Network::from_safetensors(&file(&names.map(|name| (name, &[1, 1][..]))), layout);
        network.unwrap().parameters()
    };
    assert_eq!(first_weights(["net.fc10.weight", "net.fc9.weight"], RELU), [1.0, 0.0, 0.0, 0.0]);
    let named = Layout::Named(&[("stem", Activation::Tanh), ("head", Activation::Linear)]);
    assert_eq!(first_weights(["head.weight", "stem.weight"], named), [1.0, 0.0, 0.0, 0.0]);
    let lone = Network::from_safetensors(&file(&[("weight", &[1, 2]), ("bias", &[1])]), RELU);
    assert_eq!(lone.unwrap().parameters(), [0.0, 0.0, 1.0]);
}

#[test]
fn floats_of_sixteen_bits_are_read_exactly() {
    let read = |dtype, bits: [u16; 3]| {
        let bytes = bits.map(u16::to_le_bytes);
        let view = TensorView::new(dtype, vec![1, 3], bytes.as_flattened()).unwrap();
        let bytes = safetensors::serialize([("weight", view)], None).unwrap();
        Network::from_safetensors(&bytes, RELU).map(|network| network.parameters()).ok()
    };
    let smallest = 1.0 / f64::from(1 << 24);
    assert_eq!(read(Dtype::F16, [0xc100, 0x7bff, 1]), Some(vec![-2.5, 65504.0, smallest, 0.0]));
    assert_eq!(read(Dtype::BF16, [0xc020, 0x3f80, 0]), Some(vec![-2.5, 1.0, 0.0, 0.0]));
    assert_eq!([read(Dtype::F16, [0, 0, 0x7c00]), read(Dtype::I16, [0; 3])], [None, None]);
}

#[test]
fn what_would_be_misread_is_refused() {
    let tanh = stack(&mut Random::new(7), &[1, 2, 1], Activation::Tanh).to_safetensors().unwrap();
    let cases: [(&[u8], Layout<'_>, &str); 10] = [
        (&STOPPING[..STOPPING.len() - 1], RELU, "not a safetensors file"),
        (STOPPING, Layout::Stored, "the file does not name an activation"),
        (STOPPING, Layout::Named(&[("0", Activation::Relu)]), r#"tensor "2.bias" belongs to none"#),
        (STOPPING, Layout::Named(&[("1", Activation::Relu)]), r#"tensor "1.weight" is missing"#),
        (&tanh, RELU, "the file's activations are tanh,linear, and not relu,linear"),
        (&file(&[]), RELU, "there must be at least one layer"),
        (
            &file(&[("in.weight", &[2, 2]), ("head.weight", &[2, 2])]),
            RELU,
            r#"the names "head" and "in""#,
        ),
        (
            &file(&[("0.weight", &[2, 2]), ("1.weight", &[2])]),
            RELU,
            r#"tensor "1.weight" is not a matrix"#,
        ),
        (
            &file(&[("0.weight", &[2, 3]), ("0.bias", &[3])]),
            RELU,
            r#"tensor "0.bias" has not one entry"#,
        ),
        (&file(&[("0.weight", &[2, 3]), ("2.weight", &[1, 3])]), RELU, "layer 1 takes 3 inputs"),
    ];
    for (bytes, layout, start) in cases {
        let message = Network::from_safetensors(bytes, layout).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }

    let real = Layer::real(matrix([[1.0], [0.0]]), Activation::Tanh).unwrap();
    let wide = Layer::new(real.weights() * Interval::PI, Activation::Tanh).unwrap();
    let linked = Layer::real(matrix([[1.0], [1.0], [0.0]]), Activation::Linear).unwrap();
    for network in [Network::new(vec![wide]), Network::with_direct_links(vec![real, linked])] {
        assert!(network.unwrap().to_safetensors().is_err());
    }
}
