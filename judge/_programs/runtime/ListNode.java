/** A node of a linked list, with the members that LeetCode's has. */
class ListNode {
    int val;
    ListNode next;

    ListNode() { this(0); }
    ListNode(int value) { this(value, null); }
    ListNode(int value, ListNode rest) { val = value; next = rest; }
}
