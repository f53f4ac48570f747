#include "workloads/opcodes.h"

#define MEMORY(in, way) .unit = UNIT_MEMORY, .space = SPACE_##in, .direction = DIRECTION_##way

static const struct opcode_class CLASSES[] = {
    {"BFE BFI BMSK BREV FLO IABS IADD IADD3 IADD32I ICMP IDP IDP4A IMAD IMADSP IMNMX IMUL IMUL32I "
     "ISAD ISCADD ISCADD32I ISET ISETP LEA LOP LOP3 LOP32I POPC SHF SHL SHR VABSDIFF VABSDIFF4 "
     "VADD VIADD VIADDMNMX VIMNMX VIMNMX3 VMAD VMNMX XMAD",
     .unit = UNIT_INT},
    {"B2R CCTL CCTLL CCTLT CSET CSETP ELECT ERRBAR F2FP F2IP GETLMEMBASE I2FP I2I I2IP LDGDEPBAR "
     "LEPC MATCH MOV MOV32I MOVM NOP P2R PLOP3 PMTRIG PRMT PSET PSETP QSPC R2B R2P RRO S2R SEL "
     "SETCTAID SETLMEMBASE SGXT SHFL VOTE",
     .unit = UNIT_INT},
    {"LDC", .unit = UNIT_INT, .trait = TRAIT_CONSTANT},
    {"CS2R", .unit = UNIT_INT, .trait = TRAIT_COUNTER},
    {"F2F FRND", .unit = UNIT_INT, .trait = TRAIT_FLOAT_TO_FLOAT},
    {"F2I", .unit = UNIT_INT, .trait = TRAIT_FLOAT_TO_INT},
    {"I2F", .unit = UNIT_INT, .trait = TRAIT_INT_TO_FLOAT},
    {"FADD FADD32I FCHK FCMP FFMA FFMA32I FMNMX FMUL FMUL32I FSEL FSET FSETP FSWZADD",
     .unit = UNIT_FP32},
    {"HADD2 HADD2_32I HFMA2 HFMA2_32I HMNMX2 HMUL2 HMUL2_32I HSET2 HSETP2", .unit = UNIT_FP16},
    {"DADD DFMA DMNMX DMUL DSET DSETP", .unit = UNIT_FP64},
    {"MUFU", .unit = UNIT_SFU},
    {"BGMMA BMMA DMMA HGMMA HMMA IGMMA IMMA QGMMA QMMA", .unit = UNIT_TENSOR},
    {"SUATOM SULD SURED SUST TEX TEXS TLD TLD4 TLD4S TLDS TMML TXD TXQ", .unit = UNIT_TEXTURE},
    {"LDCU R2UR REDUX S2UR UBMSK UBREV UCLEA UF2FP UFLO UIADD3 UIMAD UISETP ULDC ULEA ULEPC ULOP "
     "ULOP3 ULOP32I UMOV UP2UR UPLOP3 UPOPC UPRMT UPSETP UR2UP USEL USGXT USHF USHL USHR VOTEU",
     .unit = UNIT_UNIFORM},

    {"BMOV BREAK BSSY ENDCOLLECTIVE NANOSLEEP PBK PCNT PEXIT PRET RPCMOV SSY YIELD",
     .unit = UNIT_BRANCH},
    {"BPT BRA BRK BRX BRXU BSYNC CAL CALL CONT JCAL JMP JMX JMXU RET RTT SYNC WARPSYNC",
     .unit = UNIT_BRANCH, .flow = FLOW_BRANCH},
    {"EXIT KILL", .unit = UNIT_INT, .flow = FLOW_EXIT},
    {"BAR", .unit = UNIT_INT, .flow = FLOW_BARRIER},
    {"MEMBAR", .unit = UNIT_INT, .flow = FLOW_FENCE},
    {"DEPBAR", .unit = UNIT_INT, .trait = TRAIT_GROUP_WAIT},

    {"LDG", MEMORY(GLOBAL, LOAD)},
    {"STG", MEMORY(GLOBAL, STORE)},
    {"ATOMG RED REDG", MEMORY(GLOBAL, ATOMIC)},
    {"LDGSTS", MEMORY(GLOBAL, LOAD), .trait = TRAIT_ASYNC_COPY},
    {"LD", MEMORY(GLOBAL, LOAD), .trait = TRAIT_GENERIC},
    {"ST", MEMORY(GLOBAL, STORE), .trait = TRAIT_GENERIC},
    {"ATOM", MEMORY(GLOBAL, ATOMIC), .trait = TRAIT_GENERIC},
    {"LDL", MEMORY(LOCAL, LOAD)},
    {"STL", MEMORY(LOCAL, STORE)},
    {"LDS", MEMORY(SHARED, LOAD)},
    {"STS", MEMORY(SHARED, STORE)},
    {"ATOMS", MEMORY(SHARED, ATOMIC)},
    {"LDSM", MEMORY(SHARED, LOAD), .trait = TRAIT_MATRIX_MOVE},
    {"STSM", MEMORY(SHARED, STORE), .trait = TRAIT_MATRIX_MOVE},
};

static gpointer index_classes(gpointer unused G_GNUC_UNUSED) {
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(CLASSES); i++) {
        g_autofree char **names = g_strsplit(CLASSES[i].names, " ", -1);
        for (char **name = names; *name; name++)
            g_hash_table_insert(index, *name, (gpointer)&CLASSES[i]);
    }
    return index;
}

const struct opcode_class *opcode_find(const char *name) {
    static GOnce index = G_ONCE_INIT;
    return g_hash_table_lookup(g_once(&index, index_classes, NULL), name);
}
