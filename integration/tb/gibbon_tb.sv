// A self-checking test bench for gibbon_top as exported. Run it from the export's folder; it ends with "PASSED", or
// with $fatal. It asks the hardware what it can do, and checks each level against known answers.
module gibbon_tb #(
    parameter AnswersFile = "tb/known_answers.hex"
);
  logic clk_i = 0, rst_ni = 0;
  initial forever #5 clk_i = !clk_i;

  // Inputs change just after a rising edge, and outputs are read at a falling one.
  task automatic next_cycle;
    @(posedge clk_i) #1;
  endtask

  `include "gibbon_tb_registers.svh"
  `include "gibbon_tb_bus.svh"
  `include "gibbon_tb_streams.svh"

  logic sideload_request_o, entropy_request_o, alert_o, irq_done_o, irq_error_o, escalate_i = 0;
  logic [6:0] sideload_address_o;
  logic [31:0] entropy_data_i;
  always @(posedge clk_i) entropy_data_i <= $urandom;

  gibbon_top u_gibbon (
      .sideload_params_i(32'b0),
      .sideload_valid_i (1'b0),
      .sideload_data_i  (32'b0),
      .entropy_valid_i  (1'b1),
      .*
  );

  // ---- Checks ----

  // An unknown bit fails too.
  task automatic require(input logic [31:0] actual, input logic [31:0] expected, input string what);
    if (actual !== expected) $fatal(1, "FAILED: %s is %h, not %h", what, actual, expected);
  endtask

  // The file holds the longest silence to expect, in cycles, and the number of answers. Each answer is PARAMS, whether
  // the build signs with that set, the chains of a WOTS+ key, the signature's words, the private key and the signature.
  logic [31:0] answers[AnswersWords];
  int unsigned moves = 0;

  initial begin
    int unsigned seen;
    $readmemh(AnswersFile, answers);
    forever begin
      seen = moves;
      repeat (answers[0]) @(posedge clk_i);
      if (moves == seen) $fatal(1, "FAILED: nothing has moved for %0d cycles", answers[0]);
    end
  end

  // ---- Registers ----

  logic [31:0] read_data;
  logic bus_error;

  task automatic write(input logic [31:0] address, input logic [31:0] value);
    access(1, address[11:0], value, read_data, bus_error);
    require({address[31:12], 12'(bus_error)}, 0, "a write's bus error");
  endtask

  task automatic read(input logic [31:0] address, output logic [31:0] value);
    access(0, address[11:0], 0, read_data, bus_error);
    require({address[31:12], 12'(bus_error)}, 0, "a read's bus error");
    require(read_data ^ read_data, 0, "what is unknown of a register");
    value = read_data;
  endtask

  task automatic require_register(input logic [31:0] address, input logic [31:0] expected, input string what);
    logic [31:0] value;
    read(address, value);
    require(value, expected, what);
  endtask

  task automatic await(input logic [31:0] mask, input logic any_set);
    logic [31:0] status;
    do read(REG_STATUS, status); while (((status & mask) != 0) != any_set);
    moves++;
  endtask

  // ---- Operations, whose data go through the ports or through the registers ----

  logic on_ports;

  task automatic start(input logic [31:0] command, input logic ports);
    on_ports = ports;
    write(REG_PORTS, ports ? PORTS_IN_PORT_MASK | PORTS_OUT_PORT_MASK : 0);
    write(REG_INTERRUPT_STATE, INTERRUPT_STATE_DONE_MASK);
    write(REG_COMMAND, command);
  endtask

  task automatic finish;
    await(STATUS_BUSY_MASK, 0);
    require_register(REG_ERROR, 0, "ERROR");
    require(32'({irq_done_o, irq_error_o, alert_o}), 32'b100, "done, error and alert");
  endtask

  task automatic send(input logic [31:0] word, input logic last);
    if (on_ports) begin
      send_on_port(word, last);
      moves++;
    end else begin
      await(STATUS_IN_ROOM_MASK, 1);
      write(REG_DATA_IN, word);
      if (last) await(STATUS_IN_ROOM_MASK, 1);
      if (last) write(REG_DATA_TAIL, DATA_TAIL_LAST_MASK);
    end
  endtask

  task automatic receive(output logic [31:0] word, input logic last_expected);
    logic last;
    if (on_ports) begin
      receive_on_port(word, last);
      require(32'(last), 32'(last_expected), "the output's last");
      moves++;
    end else begin
      await(STATUS_OUT_LEVEL_MASK, 1);
      read(REG_DATA_OUT, word);
    end
  endtask

  task automatic send_answer(input int unsigned from, input int unsigned words, input logic ends);
    for (int unsigned i = 0; i < words; i++) send(answers[from+i], ends && i == words - 1);
  endtask

  task automatic require_answer(input int unsigned from, input int unsigned words, input string what);
    logic [31:0] word;
    for (int unsigned i = 0; i < words; i++) begin
      receive(word, i == words - 1);
      require(word, answers[from+i], what);
    end
  endtask

  // ---- The plain hash ----

  function automatic logic [31:0] swapped(input logic [31:0] word);
    return {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

  // Keccak-f[1600] of zeros.
  task automatic check_keccak;
    logic [63:0] first;
    write(REG_HASH, PRIMITIVE_KECCAK | 24 << HASH_ROUNDS_SHIFT | 25 << HASH_RATE_SHIFT | 1 << HASH_WORDS_SHIFT);
    start(COMMAND_HASH, 0);
    for (int i = 0; i < 50; i++) send(0, i == 49);
    receive(first[31:0], 0);
    receive(first[63:32], 1);
    require(32'(first === 64'hf1258f7940e1dde7), 1, "whether Keccak's first word is right");
    finish();
  endtask

  // SHA-256 of "abc".
  task automatic check_sha256;
    logic [255:0] initial_value, digest;
    logic [31:0] word;
    initial_value = 256'h6a09e667_bb67ae85_3c6ef372_a54ff53a_510e527f_9b05688c_1f83d9ab_5be0cd19;
    digest = 256'hba7816bf_8f01cfea_414140de_5dae2223_b00361a3_96177a9c_b410ff61_f20015ad;
    write(REG_HASH, PRIMITIVE_SHA256);
    start(COMMAND_HASH, 1);
    for (int i = 7; i >= 0; i--) send(swapped(initial_value[32*i+:32]), 0);
    for (int i = 0; i < 16; i++) send(swapped(i == 0 ? 32'h61626380 : i == 15 ? 24 : 0), i == 15);
    for (int i = 7; i >= 0; i--) begin
      receive(word, i == 0);
      require(swapped(word), digest[32*i+:32], "SHA-256's digest");
    end
    finish();
  endtask

  // ---- One known answer ----

  logic [31:0] params;
  int unsigned n_words, chains, signature_words, key, signature;

  // A pure signature's prefix, and "Gibbon".
  task automatic send_message(input logic [31:0] change);
    send(32'h6947_0000, 0);
    send(32'h6e6f_6262 ^ change, 1);
  endtask

  task automatic check_keygen;
    start(COMMAND_KEYGEN, 0);
    send_answer(key, 3 * n_words, 0);
    require_answer(key + 3 * n_words, n_words, "PK.root");
    finish();
  endtask

  task automatic check_signing;
    start(COMMAND_SIGN_DETERMINISTIC, 1);
    repeat (2) send_message(0);
    require_answer(signature, signature_words, "the signature");
    finish();
  endtask

  task automatic check_verification(input logic valid);
    logic [31:0] word;
    start(COMMAND_VERIFY, valid);
    send_answer(key + 2 * n_words, 2 * n_words, 0);
    send_answer(signature, n_words, 0);
    send_message(32'(!valid));
    send_answer(signature + n_words, signature_words - n_words, 1);
    if (valid) require_answer(key + 3 * n_words, n_words, "the computed root");
    else repeat (n_words) receive(word, 0);
    finish();
    read(REG_VERDICT, word);
    require(32'(word === VERDICT_VALID), 32'(valid), "whether VERDICT is VALID");
  endtask

  task automatic job(input logic [31:0] operation, adrs_type, key_pair, chain_or_height, index, first, second, result);
    await(STATUS_JOB_READY_MASK, 1);
    write(REG_ADRS_KEY_PAIR, key_pair);
    write(REG_ADRS_CHAIN_OR_HEIGHT, chain_or_height);
    write(REG_ADRS_HASH_OR_INDEX, index);
    write(REG_JOB, operation | adrs_type << JOB_ADRS_TYPE_SHIFT | first << JOB_FIRST_SHIFT |
                   second << JOB_SECOND_SHIFT | result << JOB_RESULT_SHIFT);
  endtask

  // Builds the top tree as firmware would. The nodes that wait for a sibling are a stack above the chains' slots.
  task automatic check_unit;
    localparam int unsigned WotsPk = 1, Tree = 2, WotsPrf = 5;
    int unsigned top, steps;
    top = chains;
    steps = (1 << ((params & PARAMS_LG_W_MASK) >> PARAMS_LG_W_SHIFT)) - 1;
    start(COMMAND_LOAD_KEY, 1);
    send_answer(key, 4 * n_words, 0);
    finish();
    write(REG_ADRS_LAYER, ((params & PARAMS_D_MASK) >> PARAMS_D_SHIFT) - 1);
    start(COMMAND_OPEN_UNIT, 1);
    for (int unsigned leaf = 0; leaf < 1 << ((params & PARAMS_H_PRIME_MASK) >> PARAMS_H_PRIME_SHIFT); leaf++) begin
      for (int unsigned chain = 0; chain < chains; chain++) job(UNIT_CHAIN, WotsPrf, leaf, chain, 0, 0, steps, chain);
      job(UNIT_LIST, WotsPk, leaf, 0, 0, 0, chains - 1, top);
      for (int unsigned height = 0; leaf[height]; height++) begin
        job(UNIT_PAIR, Tree, 0, height + 1, leaf >> height + 1, top - 1, top, top - 1);
        top--;
      end
      top++;
    end
    job(UNIT_READ, 0, 0, 0, 0, chains, 0, 0);
    require_answer(key + 3 * n_words, n_words, "the hash unit's PK.root");
    job(UNIT_CLOSE, 0, 0, 0, 0, 0, 0, 0);
    finish();
  endtask

  // ---- All of it ----

  logic [31:0] capabilities;

  function automatic logic has(input logic [31:0] mask);
    return (capabilities & mask) != 0;
  endfunction

  initial begin
    logic [31:0] id;
    logic signs;
    int unsigned at;
    repeat (2) next_cycle();
    rst_ni = 1;
    next_cycle();

    read(REG_ID, id);
    require(id >> ID_MAGIC_SHIFT, ID_MAGIC_VALUE, "ID's magic");
    read(REG_CAPABILITIES, capabilities);
    for (int writing = 0; writing < 2; writing++) begin
      access(writing[0], 12'hffc, 0, read_data, bus_error);
      require(32'(bus_error), 1, "the bus error of an address with no register");
    end
    await(STATUS_BUSY_MASK, 0);
    write(REG_INTERRUPT_ENABLE, INTERRUPT_ENABLE_DONE_MASK | INTERRUPT_ENABLE_ERROR_MASK);

    if (has(CAPABILITIES_PLAIN_HASH_MASK)) begin
      if (has(CAPABILITIES_KECCAK_LANES_MASK) && (id & ID_XOF_MASK) >> ID_XOF_SHIFT < XOF_ASCON_XOF) check_keccak();
      if (has(CAPABILITIES_SHA2_LANES_MASK)) check_sha256();
    end

    at = 2;
    for (int unsigned number = 0; number < answers[1]; number++) begin
      {params, signs, chains, signature_words} = {answers[at], answers[at+1][0], answers[at+2], answers[at+3]};
      n_words = 2 * ((params & PARAMS_N8_MASK) >> PARAMS_N8_SHIFT);
      key = at + 4;
      signature = key + 4 * n_words;
      at = signature + signature_words;
      $display("the set with PARAMS %h", params);
      write(REG_PARAMS, params);
      if (has(CAPABILITIES_HASH_UNIT_MASK) && signs) check_unit();
      if (has(CAPABILITIES_ENGINE_MASK)) begin
        if (signs) check_keygen();
        if (signs && number == 0) check_signing();
        check_verification(1);
        if (number == 0) check_verification(0);
      end
    end

    start(COMMAND_ZEROIZE, 0);
    finish();
    require_register(REG_STATUS, 0, "STATUS after ZEROIZE");
    escalate_i = 1;
    next_cycle();
    require(32'({alert_o, entropy_request_o, sideload_request_o, sideload_address_o}), 32'h200, "the alert alone");
    $display("PASSED");
    $finish;
  end
endmodule
