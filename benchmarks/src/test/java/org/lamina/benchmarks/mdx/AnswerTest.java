package org.lamina.benchmarks.mdx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class AnswerTest {
    private static final String FAULT = "<Envelope><Fault><faultstring>No such cube</faultstring></Fault></Envelope>";

    @Test
    void allowsOnlyRoundingAndTheSlicerToDiffer() throws IOException {
        Answer answer = read(cellSet("[A]", "<Value>0.3</Value>"));
        assertThat(answer.difference(read(
                        cellSet("[A]", "<Value>3.0000000000000004E-1</Value>").replace("[Slice]", "[Other]"))))
                .isEmpty();
        assertThat(answer.difference(read(cellSet("[A]", "<Value>0.3001</Value>"))))
                .contains("cell 0: 0.3 against 0.3001");
        assertThat(answer.difference(read(cellSet("[A]", "")))).contains("cell 0: 0.3 against nothing");
        assertThat(answer.difference(read(cellSet("[B]", "<Value>0.3</Value>"))))
                .contains("axis 0, position 0: [[A]] against [[B]]");
        assertThat(answer.difference(read(FAULT))).contains("the reply: an answer against No such cube");
    }

    @Test
    void knowsBothWaysToMarkAFailedCell() throws IOException {
        Answer nested = read(cellSet("[A]", "<Value><Error><Description>Bad</Description></Error></Value>"));
        assertThat(nested.cells()).containsValue(Answer.FAILED_CELL);
        assertThat(nested.difference(read(cellSet("[A]", "<Value>Bad</Value><FmtValue>#ERR: Bad</FmtValue>"))))
                .isEmpty();
    }

    private static String cellSet(String member, String cell) {
        String axis = "<Axis name='%s'><Tuples><Tuple><Member><UName>%s</UName></Member></Tuple></Tuples></Axis>";
        return "<root>" + axis.formatted("Axis0", member) + axis.formatted("SlicerAxis", "[Slice]")
                + "<CellData><Cell CellOrdinal='0'>" + cell + "</Cell></CellData></root>";
    }

    private static Answer read(String xml) throws IOException {
        return AnswerReader.answer(xml.getBytes(UTF_8));
    }
}
