//! What a replay injects for the outside world, and that the stand-ins behave as the JDK's classes do.

use crate::fixture::{PASSED, Program, message, string};
use beanproof_contract::Property::ValidAssert;
use beanproof_lang::JavaValue::{Boolean, Int, Long};

fn inject(jvm: &mut beanproof_replay::RealJvm, values: &[beanproof_lang::JavaValue]) -> beanproof_replay::Replay {
    let from_world =
        |value| beanproof_contract::Input { value, location: None, rank_on_line: 0, source: Some("the world".into()) };
    jvm.replay_inputs(None, &values.iter().cloned().map(from_world).collect::<Vec<_>>(), ValidAssert)
}

#[test]
fn values_arrive_in_call_order_and_only_within_their_range() {
    let source = r#"class Main { public static void main(String[] args) throws IOException {
        String line = new BufferedReader(new InputStreamReader(System.in)).readLine();
        assert false : line + " " + System.nanoTime() + " " + Verifier.nondetInt() + " " + new Random().nextInt(6); } }"#;
    let inputs = [Boolean(false), Boolean(false), string("é"), Long(-5), Int(7), Int(5)];
    for program in Program::on_each_jdk(source) {
        let mut jvm = program.start("Main");
        jvm.link(&[]).unwrap();
        assert_eq!(message(inject(&mut jvm, &inputs)), "é -5 7 5");
    }
    let die = "class Main { public static void main(String[] args) { assert new Random().nextInt(6) < 5; } }";
    for program in Program::on_each_jdk(die) {
        assert_ne!(inject(&mut program.start("Main"), &[Int(5)]), PASSED);
        assert_eq!(inject(&mut program.start("Main"), &[Int(6)]), PASSED);
    }
}

/// The real run has its files in the scratch folder. Its sockets are closed or refused before they are connected.
#[test]
fn stand_ins_refuse_what_the_jdk_refuses() {
    let source = r#"class Main {
        interface Action { Object run() throws Exception; }
        static String seen = "";
        static void note(Action action) {
            try { seen += action.run() + "\n"; } catch (Exception thrown) {
                seen += (thrown instanceof IndexOutOfBoundsException ? "out of bounds" : thrown.getClass()) + "\n"; }
        }
        public static void main(String[] args) throws Exception {
            FileOutputStream out = new FileOutputStream("file");
            FileInputStream in = new FileInputStream(new File("file"));
            FileWriter writer = new FileWriter("file", true);
            FileReader reader = new FileReader("file");
            for (int round = 0; round < 2; round++) {
                note(() -> in.read(null));
                note(() -> in.read(new byte[1], 1, 1));
                note(() -> in.read(new byte[0]));
                note(() -> in.markSupported());
                note(() -> { out.write(null); return 0; });
                note(() -> { out.write(new byte[1], -1, 1); return 0; });
                note(() -> { out.write(new byte[0]); out.flush(); return 0; });
                note(() -> reader.read(new char[1], 0, 2));
                note(() -> reader.getEncoding());
                note(() -> writer.append("") == writer);
                out.close(); in.close(); writer.close(); reader.close();
            }
            note(() -> in.read());
            note(() -> in.available());
            note(() -> in.skip(1));
            note(() -> { out.write(1); return 0; });
            note(() -> reader.read());
            note(() -> new FileReader((String) null));
            note(() -> new FileOutputStream((File) null));
            note(() -> new Socket((String) null, 65536));
            note(() -> new ServerSocket(-1));
            note(() -> System.getenv(null));
            note(() -> System.getenv("a=b"));
            note(() -> System.getenv().get(1));
            note(() -> System.getenv().put("a", "b"));
            note(() -> new Random().nextInt(0));
            note(() -> new Random().nextLong(3, 3));
            note(() -> { Random random = new Random(); random.setSeed(4); return random.nextInt(99) + random.nextGaussian(); });
            Socket socket = Verifier.nondetBoolean() ? new Socket((String) null, 1) : new Socket();
            socket.close();
            note(() -> socket.isClosed());
            note(() -> socket.getInputStream());
            note(() -> socket.getOutputStream());
            note(() -> { socket.setSoTimeout(1); return 0; });
            assert false : seen;
        } }"#;
    // Four files open and close, and then a socket does.
    let succeeding = [vec![Boolean(false); 8], vec![Boolean(true), Boolean(false), Boolean(false)]].concat();
    for program in Program::on_each_jdk(source) {
        let real = message(program.replay("Main", &[Boolean(false)], ValidAssert));
        assert_eq!(message(inject(&mut program.start("Main"), &succeeding)), real);
    }
}
